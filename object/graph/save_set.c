/* The second half of making a save set: putting the marked objects in order. */
#include "object/save_set.h"

#include "base/error.h"
#include "object/graph/save_prepare.h"
#include "object/graph/sort.h"

#include <assert.h>
#include <stdlib.h>

typedef struct saved_variant {
    const view_variant *variant;
    const sheaf_shape *shape; /* as it is to be written */
} saved_variant;

/* `copy` is the caller's own. */
static void untype_fields(const marked_objects *marked, sheaf_shape *copy)
{
    for (sheaf_field *field = (sheaf_field *)copy->fields; field < copy->fields + copy->field_count; field++) {
        if (field->type.items)
            untype_fields(marked, (sheaf_shape *)field->type.items);
        else if (field->type.target.name[0] && field_is_mistyped(marked, field))
            field->type.target = (class_key){"", "", ""};
    }
}

/* A field may name its target's class otherwise than the target is saved, after a renaming or where an heir serves. A
 * reader would refuse the file for it, so such a field is written as one for any class. NULL if the arena runs out. */
static const sheaf_shape *shape_to_write(memory_arena *arena, const marked_objects *marked, const sheaf_shape *shape)
{
    if (marked->mistyped_fields.count == 0)
        return shape;
    sheaf_shape *copy = shape_copy(arena, shape);
    if (copy)
        untype_fields(marked, copy);
    return copy;
}

static int by_shape(const void *first, const void *second)
{
    return shape_order(((const saved_variant *)first)->shape, ((const saved_variant *)second)->shape);
}

static void append_listed(save_set *saved, const marked_objects *marked, const view_variant *variant)
{
    EACH (object, variant->objects)
        if (number_is_marked(marked, object_number(*object)))
            saved->objects[saved->count++] = *object;
}

/* A slab has too few ids for the processor to notice by itself that they are read in a row. Takes NULL. */
static ALWAYS_INLINE void slab_prefetch_ids(const object_slab *slab)
{
    for (size_t slot = 0; slab && slot < slab->used; slot += 8)
        __builtin_prefetch(&slab->ids[slot]);
}

/* Appends a layout's marked objects to the set, and tells whether their ids rise, as they mostly do. */
static bool append_marked(save_set *saved, const marked_objects *marked, const object_layout *layout)
{
    uint64_t last_id = 0;
    bool ids_rise = true;
    size_t count = saved->count;
    void **objects = saved->objects;
    const uint64_t *marks = marked->marks;
    for (const object_slab *each = layout->slabs.first; each; each = each->next) {
        const object_slab slab = *each; /* a copy, which the compiler can keep in registers */
        uint32_t *positions = saved->positions + slab.first_number;
        slab_prefetch_ids(slab.next);
        for (size_t slot = 0; slot < slab.used; slot++) {
            if (!marks_have(marks, slab.first_number + slot))
                continue;
            ids_rise &= slab.ids[slot] > last_id;
            last_id = slab.ids[slot];
            objects[count++] = slab_object(&slab, slot);
            positions[slot] = (uint32_t)count;
        }
    }
    saved->count = count;
    return ids_rise;
}

static bool sort_group(save_set *saved, const save_group *group)
{
    if (!objects_sort(doc_allocator(saved->doc), group->objects, group->count))
        return false;
    size_t first = (size_t)(group->objects - saved->objects);
    for (size_t i = 0; i < group->count; i++)
        saved->positions[object_number(group->objects[i])] = (uint32_t)(first + i + 1);
    return true;
}

/* Where a whole slab is saved in its own order, a reference into it needs no look into `positions`. */
static void renumber_whole_slabs(const save_set *saved, const object_layout *layout)
{
    for (const object_slab *slab = layout->slabs.first; slab; slab = slab->next) {
        const uint32_t *positions = saved->positions + slab->first_number;
        if (slab->used > 0 && positions[0] && positions[slab->used - 1] == positions[0] + slab->used - 1)
            locator_renumber(&saved->locator, slab, positions[0]);
    }
}

/* Makes one group of the marked objects of variants that have equal shapes, if they have any. */
static bool add_group(save_set *saved, const marked_objects *marked, const saved_variant *variants, size_t count)
{
    size_t first = saved->count;
    save_group group = {.objects = saved->objects + first};
    bool ids_rise = true;
    for (const saved_variant *each = variants; each < variants + count; each++) {
        size_t before = saved->count;
        if (each->variant->is_listed)
            append_listed(saved, marked, each->variant);
        else
            ids_rise &= append_marked(saved, marked, each->variant->layout);
        if (saved->count > before && (before > first || each->variant->is_listed))
            group.is_mixed = true;
    }
    group.count = saved->count - first;
    if (group.count == 0)
        return true;
    if (ids_rise && !group.is_mixed)
        renumber_whole_slabs(saved, layout_of(group.objects[0]));
    else if (!sort_group(saved, &group))
        return false;
    const view_variant *of_first = view_set_get(saved->views, group.objects[0]).variant;
    for (size_t i = 0; i < count; i++)
        if (variants[i].variant == of_first)
            group.shape = variants[i].shape;
    saved->groups[saved->group_count++] = group;
    return true;
}

static bool add_groups(save_set *saved, const marked_objects *marked)
{
    size_t count = saved->views->variants.count;
    saved_variant *variants = arena_new(&saved->arena, count, sizeof *variants);
    if (!variants)
        return false;
    for (size_t i = 0; i < count; i++) {
        const view_variant *variant = saved->views->variants.items[i];
        variants[i] = (saved_variant){variant, shape_to_write(&saved->arena, marked, variant->shape)};
        if (!variants[i].shape)
            return false;
    }
    qsort(variants, count, sizeof *variants, by_shape);
    size_t first = 0;
    while (first < count) {
        size_t end = first + 1;
        while (end < count && by_shape(&variants[first], &variants[end]) == 0)
            end++;
        if (!add_group(saved, marked, variants + first, end - first))
            return false;
        first = end;
    }
    assert(saved->count == marked->count);
    return true;
}

/* Takes over the locator, and the list of objects to overwrite. False when memory runs out. */
static bool put_in_order(save_set *saved, marked_objects *marked)
{
    const sheaf_doc *doc = saved->doc;
    const sheaf_allocator *allocator = doc_allocator(doc);
    saved->objects = marked->objects;
    saved->locator = marked->locator;
    marked->objects = NULL;
    marked->locator = (object_locator){0};
    saved->groups = memory_raw(allocator, saved->views->variants.count, sizeof *saved->groups);
    saved->positions = memory_new(allocator, doc->heap.number_limit, sizeof *saved->positions);
    return saved->groups && saved->positions && add_groups(saved, marked);
}

static bool fill_set(save_set *saved, unsigned flags, marked_objects *marked, sheaf_error **error)
{
    if (!save_prepare(saved->doc, flags, marked, saved->patches, error))
        return false;
    uint64_t limit = MIN(runtime_limits(saved->doc->runtime)->objects, UINT32_MAX - 1);
    if (marked->count > limit)
        return fail(error, SHEAF_ERROR_LIMIT,
                    "the document has %zu objects, and could not be opened again under the "
                    "limit of %llu; raise `limits.objects`",
                    marked->count, (unsigned long long)limit);
    if (!put_in_order(saved, marked))
        return fail_memory(error);
    return true;
}

bool save_set_make(sheaf_doc *doc, unsigned flags, save_set *saved, sheaf_error **error)
{
    *saved = (save_set){.doc = doc, .arena.allocator = *doc_allocator(doc)};
    saved->views = arena_new(&saved->arena, 1, sizeof *saved->views);
    saved->patches = arena_new(&saved->arena, 1, sizeof *saved->patches);
    if (saved->arena.failed) {
        arena_free(&saved->arena);
        return fail_memory(error);
    }
    *saved->patches = patch_set_empty(doc);
    *saved->views = view_set_empty(doc);
    marked_objects marked = {.views = saved->views};
    bool ok = fill_set(saved, flags, &marked, error);
    marked_objects_free(doc, &marked);
    if (!ok)
        save_set_free(saved);
    return ok;
}

void save_set_free(save_set *saved)
{
    const sheaf_allocator *allocator = doc_allocator(saved->doc);
    memory_free(allocator, saved->groups);
    memory_free(allocator, saved->objects);
    memory_free(allocator, saved->positions);
    locator_free(&saved->locator);
    if (saved->views)
        view_set_clear(saved->views);
    if (saved->patches)
        patch_set_clear(saved->patches);
    arena_free(&saved->arena);
    *saved = (save_set){.doc = saved->doc};
}

void **save_set_free_but_objects(save_set *saved)
{
    void **objects = saved->objects;
    saved->objects = NULL;
    save_set_free(saved);
    return objects;
}

void save_group_ids(const save_group *group, size_t first, size_t count, uint64_t *ids)
{
    void *const *objects = group->objects + first;
    for (size_t i = 0; i < count;) {
        /* Most objects lie next to the one before. */
        const object_slab slab = *slab_of(objects[i]);
        size_t slot = slab_slot(&slab, objects[i]);
        do
            ids[i++] = slab.ids[slot++];
        while (i < count && slot < slab.used && objects[i] == slab_object(&slab, slot));
    }
}

saved_struct save_set_values(const save_set *saved, const void *object)
{
    stored_view view = view_set_get(saved->views, object);
    return (saved_struct){view.variant->shape, view.values};
}

const sheaf_error *doc_save_refusals(const sheaf_doc *doc)
{
    return doc->save_refusals;
}
