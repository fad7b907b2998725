#include "object/changes/doc_changes.h"

#include "base/error.h"
#include "object/attachment.h"
#include "object/builtin/builtin_operations.h"
#include "object/graph/sort.h"
#include "object/history/list_guard.h"
#include "object/links.h"
#include "object/mirror/mirror.h"
#include "object/stored/stored_view.h"
#include "object/values/look_ahead.h"

#include <inttypes.h>

typedef struct compared_doc {
    void **objects; /* by rising id, and then NULL */
    size_t count;
    view_set views;
    uint32_t *shape_numbers; /* in the change set, for each variant; 0 until it is needed */
} compared_doc;

typedef struct doc_comparison {
    sheaf_changes *changes;
    compared_doc docs[SIDES];
    field_differ differ;
    hash_map verdicts; /* whether two variants have the same shape, by their indices */
    sheaf_error **error;
    placed_links new_links;
} doc_comparison;

/* All paths of links start where the old document's do. */
static stored_view view_of(doc_comparison *comparison, int side, const void *object)
{
    view_set *views = &comparison->docs[side].views;
    stored_view view = view_set_get(views, object);
    if (side == NEW_SIDE && view.variant->layout->builtin == &link_operations)
        view.values =
            link_seen_from(&views->arena, object, comparison->new_links.folder, comparison->docs[OLD_SIDE].views.doc);
    return view;
}

static bool list_objects(compared_doc *side, flaw_search *search, sheaf_error **error)
{
    const sheaf_doc *doc = search->doc;
    if (!mirrors_fetch_all(doc, NULL, error))
        return false;
    side->objects = memory_new(doc_allocator(doc), sheaf_doc_count(doc) + 1, sizeof *side->objects);
    if (!side->objects)
        return fail_memory(error);
    EACH_DOC_OBJECT (object, doc)
        side->objects[side->count++] = object;
    if (!objects_sort(doc_allocator(doc), side->objects, side->count))
        return fail_memory(error);
    for (size_t i = 0; i < side->count; i++) {
        look_ahead(side->objects + i, side->count - i);
        const void *object = side->objects[i];
        if (!search_for_flaws(search, object))
            return fail(error, SHEAF_ERROR_USAGE,
                        "object %" PRIu64 ", of class %s, has a string or a list that cannot be read; "
                        "sheaf_doc_verify names it",
                        object_id(object), sheaf_shape_name(layout_of(object)->shape));
    }
    if (!view_set_add_document(&side->views, false, error))
        return false;
    side->shape_numbers = memory_new(doc_allocator(doc), side->views.variants.count, sizeof *side->shape_numbers);
    return side->shape_numbers || fail_memory(error);
}

static uint32_t number_of_shape(doc_comparison *comparison, int side, const view_variant *variant)
{
    uint32_t *number = &comparison->docs[side].shape_numbers[variant->index];
    if (!*number)
        *number = changes_add_shape(comparison->changes, variant->shape);
    comparison->changes->records.failed |= !*number;
    return *number;
}

static bool have_the_same_shape(doc_comparison *comparison, const view_variant *before, const view_variant *after)
{
    static char same, different;
    uint64_t key = (uint64_t)before->index << 32 | after->index;
    char *verdict = hash_map_get(&comparison->verdicts, key);
    if (!verdict) {
        verdict = shape_same(before->shape, after->shape) ? &same : &different;
        hash_map_add(&comparison->changes->arena.allocator, &comparison->verdicts, key, verdict); /* or it asks again */
    }
    return verdict == &same;
}

/* Either object may be NULL. */
static void record_whole(doc_comparison *comparison, void *const objects[SIDES])
{
    sheaf_changes *changes = comparison->changes;
    change_record record = {.kind = RECORD_OF_OBJECT};
    for (int side = 0; side < SIDES; side++) {
        if (!objects[side])
            continue;
        stored_view view = view_of(comparison, side, objects[side]);
        record.id = object_id(objects[side]);
        record.objects[side] = differ_encode_whole(&comparison->differ, side, view.variant->shape, view.values);
        record.objects[side].shape = number_of_shape(comparison, side, view.variant);
        if (object_is_attachment(objects[side])) {
            record.objects[side].content = changes_add_content(changes, &((sheaf_attachment *)objects[side])->bytes);
            changes->records.failed |= !record.objects[side].content;
        }
    }
    record_write(&changes->records, &record);
}

static void compare_field(doc_comparison *comparison, size_t index, const stored_view views[SIDES])
{
    field_differ *differ = &comparison->differ;
    field_in_struct sides[SIDES];
    for (int side = 0; side < SIDES; side++)
        sides[side] = (field_in_struct){&views[side].variant->shape->fields[index], views[side].values};
    if (!diff_field(differ, index, sides[OLD_SIDE], sides[NEW_SIDE]) || differ->style != STYLE_GUARDED ||
        !field_needs_guard(sides[NEW_SIDE].field))
        return;
    sheaf_changes *changes = comparison->changes;
    uint64_t checksums[SIDES];
    for (int side = 0; side < SIDES; side++) {
        buffer *scratch = &differ->scratch[side];
        checksums[side] = field_checksum(&differ->encoders[side], scratch, sides[side].field, sides[side].base);
        changes->records.failed |= scratch->failed;
    }
    changed_list list = {differ->record.id, index, checksums[OLD_SIDE], checksums[NEW_SIDE]};
    changes->records.failed |= !VECTOR_PUSH(&changes->arena.allocator, changes->lists, list);
}

static bool compare_objects(doc_comparison *comparison, void *const objects[SIDES])
{
    stored_view before = view_of(comparison, OLD_SIDE, objects[OLD_SIDE]);
    stored_view after = view_of(comparison, NEW_SIDE, objects[NEW_SIDE]);
    bool differs_as_a_whole = !have_the_same_shape(comparison, before.variant, after.variant);
    if (!differs_as_a_whole && object_is_attachment(objects[OLD_SIDE]) && object_is_attachment(objects[NEW_SIDE]) &&
        !attachment_operations.compare_content(objects[OLD_SIDE], objects[NEW_SIDE], &differs_as_a_whole,
                                               comparison->error))
        return false;
    if (differs_as_a_whole) {
        record_whole(comparison, objects);
        return true;
    }
    comparison->differ.record.id = object_id(objects[NEW_SIDE]);
    comparison->differ.record.shape = number_of_shape(comparison, NEW_SIDE, after.variant);
    value_encoder *encoders = comparison->differ.encoders;
    if (fields_encode_equal((encoded_struct){&encoders[OLD_SIDE], before.variant->shape->fields, before.values},
                            (encoded_struct){&encoders[NEW_SIDE], after.variant->shape->fields, after.values},
                            after.variant->shape->field_count))
        return true;
    for (size_t i = 0; i < after.variant->shape->field_count; i++)
        compare_field(comparison, i, (stored_view[]){before, after});
    return true;
}

static ALWAYS_INLINE void prefetch_id(const void *heap, const void *target)
{
    size_t slot;
    const object_slab *slab = heap_find_slot(heap, target, &slot);
    if (slab)
        __builtin_prefetch(&slab->ids[slot]);
}

static ALWAYS_INLINE void look_ahead_from(const compared_doc *side, void *const *next)
{
    size_t left = side->count - (size_t)(next - side->objects);
    look_ahead(next, left);
    look_ahead_at_targets(next, left, 1, prefetch_id, &side->views.doc->heap);
}

static bool compare_all_objects(doc_comparison *comparison)
{
    void **before = comparison->docs[OLD_SIDE].objects, **after = comparison->docs[NEW_SIDE].objects;
    const sheaf_doc *old_doc = comparison->docs[OLD_SIDE].views.doc;
    memory_arena *arena = &comparison->docs[NEW_SIDE].views.arena;
    links_place_beside(arena, &comparison->new_links, (placed_links){old_doc, doc_link_folder(old_doc)});
    while ((*before || *after) && !comparison->changes->records.failed) {
        look_ahead_from(&comparison->docs[OLD_SIDE], before);
        look_ahead_from(&comparison->docs[NEW_SIDE], after);
        if (!*after || (*before && object_id(*before) < object_id(*after)))
            record_whole(comparison, (void *[]){*before++, NULL});
        else if (!*before || object_id(*after) < object_id(*before))
            record_whole(comparison, (void *[]){NULL, *after++});
        else if (!compare_objects(comparison, (void *[]){*before++, *after++}))
            return false;
    }
    return (!comparison->changes->records.failed && !arena->failed) || fail_memory(comparison->error);
}

static void compare_roots(sheaf_changes *changes, uint64_t which, const void *before, const void *after)
{
    change_record record = {RECORD_OF_ROOT, .id = which, .roots = {sheaf_id(before), sheaf_id(after)}};
    if (record.roots[OLD_SIDE] != record.roots[NEW_SIDE])
        record_write(&changes->records, &record);
}

bool changes_between_in_style(sheaf_changes *changes, const sheaf_doc *before, const sheaf_doc *after,
                              record_style style, sheaf_error **error)
{
    doc_comparison comparison = {changes,
                                 {{.views = view_set_empty(before)}, {.views = view_set_empty(after)}},
                                 field_differ_begin(before, after, &changes->records),
                                 .error = error,
                                 .new_links = {after, doc_link_folder(after)}};
    comparison.differ.style = style;
    compare_roots(changes, FIRST_ROOT, before->root, after->root);
    compare_roots(changes, LOST_AND_FOUND_ROOT, before->lost_and_found, after->lost_and_found);
    bool ok = list_objects(&comparison.docs[OLD_SIDE], &comparison.differ.encoders[OLD_SIDE].search, error) &&
              list_objects(&comparison.docs[NEW_SIDE], &comparison.differ.encoders[NEW_SIDE].search, error) &&
              compare_all_objects(&comparison);
    for (compared_doc *side = comparison.docs; side < comparison.docs + SIDES; side++) {
        memory_free(doc_allocator(side->views.doc), side->objects);
        memory_free(doc_allocator(side->views.doc), side->shape_numbers);
        view_set_clear(&side->views);
    }
    hash_map_free(&changes->arena.allocator, &comparison.verdicts);
    field_differ_end(&comparison.differ);
    return ok;
}
