#include "object/stored/stored_view.h"

#include "base/error.h"
#include "object/edit/state.h"
#include "object/mirror/mirror.h"
#include "object/stored/baseline.h"
#include "object/stored/full_list.h"

void view_set_clear(view_set *set)
{
    const sheaf_allocator *allocator = &set->arena.allocator;
    EACH (variant, set->variants)
        memory_free(allocator, (*variant)->objects.items);
    hash_map_free(allocator, &set->variants_by_key);
    hash_map_free(allocator, &set->matches);
    hash_map_free(allocator, &set->item_type_sets);
    object_map_free(&set->positions, &set->doc->heap);
    memory_free(allocator, set->views.items);
    arena_free(&set->arena);
    *set = view_set_empty(set->doc);
}

static size_t views_size(const view_variant *variant)
{
    return variant->views ? translated_count(variant->layout) * sizeof(field_view) : 0;
}

static uint64_t key_of(const view_variant *variant)
{
    return variant->views ? hash_bytes((uintptr_t)variant->layout, variant->views, views_size(variant))
                          : (uintptr_t)variant->layout;
}

static bool is_variant(const void *value, const void *wanted)
{
    const view_variant *a = value, *b = wanted;
    if (a->layout != b->layout || !a->views != !b->views)
        return false;
    return !a->views || memcmp(a->views, b->views, views_size(a)) == 0;
}

static view_variant *find_variant(const view_set *set, const view_variant *wanted)
{
    return hash_map_find(&set->variants_by_key, key_of(wanted), is_variant, wanted);
}

/* It joins `variants` only when it gets an object. */
static view_variant *variant_for(view_set *set, object_layout *layout, const field_view *views, sheaf_error **error)
{
    view_variant wanted = {layout, .is_listed = layout_needs_views(layout), .views = views};
    view_variant *variant = find_variant(set, &wanted);
    if (variant)
        return variant;
    if (views)
        wanted.views = arena_copy(&set->arena, views, translated_count(layout), sizeof *views);
    variant = arena_copy(&set->arena, &wanted, 1, sizeof wanted);
    if (set->arena.failed) {
        fail_memory(error);
        return NULL;
    }
    if (!variant_build(variant, &set->arena, error))
        return NULL;
    if (!hash_map_add(&set->arena.allocator, &set->variants_by_key, key_of(variant), variant)) {
        fail_memory(error);
        return NULL;
    }
    return variant;
}

static bool enlist(view_set *set, view_variant *variant, sheaf_error **error)
{
    if (variant->index < set->variants.count && set->variants.items[variant->index] == variant)
        return true;
    variant->index = set->variants.count;
    ARENA_PUSH(&set->arena, set->variants, variant);
    if (set->arena.failed)
        return fail_memory(error);
    return true;
}

view_variant *view_set_add_layout(view_set *set, object_layout *layout, sheaf_error **error)
{
    view_variant *variant = variant_for(set, layout, NULL, error);
    return variant && enlist(set, variant, error) ? variant : NULL;
}

static bool is_item_type_set(const void *value, const void *wanted)
{
    const item_type_set *a = value, *b = wanted;
    return a->first == b->first && a->rest == b->rest;
}

/* Of no use once the set's arena has failed. */
static const item_type_set *with_item_type(view_set *set, const item_type_set *types, const full_item_type *type)
{
    if (types && types->first == type)
        return types;
    item_type_set wanted = {type, types};
    if (types && types->first->index < type->index)
        wanted = (item_type_set){types->first, with_item_type(set, types->rest, type)};
    uint64_t hash = hash_bytes(0, &wanted, sizeof wanted);
    item_type_set *made = hash_map_find(&set->item_type_sets, hash, is_item_type_set, &wanted);
    if (made)
        return made;
    made = arena_copy(&set->arena, &wanted, 1, sizeof wanted);
    if (!made || !hash_map_add(&set->arena.allocator, &set->item_type_sets, hash, made))
        set->arena.failed = true;
    return made;
}

typedef struct item_type_search {
    view_set *set;
    field_view *view;
    const full_item_type *last;
} item_type_search;

static bool note_item_type(void *context, void *full_item, const value_run *list)
{
    (void)list;
    item_type_search *search = context;
    const full_item_type *type = layout_of(full_item)->full_item_type;
    if (type != search->last)
        search->view->item_types = with_item_type(search->set, search->view->item_types, type);
    search->last = type;
    return true;
}

/* Adds what one slot needs to `view`. */
static void look_at_field(view_set *set, const translated_field *field, const void *slot, field_view *view)
{
    if (!field->known) {
        if (field_is_kept_list(field->unedited) && field_values(field->unedited, slot).count > 0)
            view->bits |= VIEW_EDITED;
        return;
    }
    if (field_is_edited(field, slot))
        view->bits |= VIEW_EDITED;
    walk_full_items(layout_of(slot)->doc, field->known, 1, slot, note_item_type, &(item_type_search){set, view, NULL});
}

/* The slots share one shape, so it must have room for the carried members as long as one of them is certain of those.
 */
static bool all_have_lost_members(const translated_field *field, void *const *slots, size_t count)
{
    if (!field->known || !has_placed_items(field))
        return false;
    for (size_t i = 0; i < count; i++)
        if (full_list_is_certain(field, slots[i]))
            return false;
    return true;
}

/* For a field that some slot has edited. */
static bool is_unset_in_any(const translated_field *field, void *const *slots, size_t count)
{
    if (!field->baseline || (field->unedited && !field->unedited->unset))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!field_is_edited(field, slots[i]))
            return true;
    return false;
}

/* Gives false if the slots are their own views. */
static bool look_at_slots(view_set *set, const object_layout *layout, void *const *slots, size_t count,
                          field_view *views)
{
    bool differs = layout->translation && layout->translation->needs_views;
    for (size_t i = 0; i < translated_count(layout); i++) {
        translated_field field = translated_field_of(layout, i);
        for (size_t k = 0; k < count; k++)
            look_at_field(set, &field, slots[k], &views[i]);
        if (count > 1 && (views[i].bits & VIEW_EDITED) && is_unset_in_any(&field, slots, count))
            views[i].bits |= VIEW_PARTLY_SET;
        if (all_have_lost_members(&field, slots, count))
            views[i].bits |= VIEW_KEEPS | VIEW_STRIPPED;
        differs |= views[i].item_types != NULL;
    }
    return differs;
}

static bool add_view(view_set *set, const void *slot, stored_view view)
{
    if (!view.values || !VECTOR_PUSH(&set->arena.allocator, set->views, view))
        return false;
    return object_map_set(&set->positions, &set->doc->heap, slot, set->views.count);
}

/* That a list has to be kept may show only while its values are put together. Then all is done again, with that list.
 */
static view_variant *add_views(view_set *set, void *const *slots, size_t count, field_view *views, sheaf_error **error)
{
    for (;;) {
        view_variant *variant = variant_for(set, layout_of(slots[0]), views, error);
        if (!variant)
            return NULL;
        for (size_t i = 0; i < count; i++) {
            const void *values = views ? variant_fill(variant, slots[i], &set->arena, &set->matches, views) : slots[i];
            if (!add_view(set, slots[i], (stored_view){variant, values})) {
                fail_memory(error);
                return NULL;
            }
        }
        if (!views || memcmp(views, variant->views, views_size(variant)) == 0)
            return variant;
    }
}

static view_variant *add_listed(view_set *set, void *const *slots, size_t count, sheaf_error **error)
{
    const object_layout *layout = layout_of(slots[0]);
    field_view *views = memory_new(&set->arena.allocator, translated_count(layout), sizeof *views);
    if (!views) {
        fail_memory(error);
        return NULL;
    }
    bool differs = look_at_slots(set, layout, slots, count, views);
    view_variant *variant = NULL;
    if (set->arena.failed)
        fail_memory(error);
    else
        variant = add_views(set, slots, count, differs ? views : NULL, error);
    memory_free(&set->arena.allocator, views);
    return variant;
}

bool view_set_add(view_set *set, void *const *slots, size_t count, sheaf_error **error)
{
    object_layout *layout = layout_of(slots[0]);
    view_variant *variant =
        layout_needs_views(layout) ? add_listed(set, slots, count, error) : variant_for(set, layout, NULL, error);
    if (!variant || !enlist(set, variant, error))
        return false;
    variant->object_count++;
    if (variant->is_listed && !VECTOR_PUSH(&set->arena.allocator, variant->objects, slots[0]))
        return fail_memory(error);
    return true;
}

/* For each object that needs views and has saved values: itself, then those. */
static bool list_saved_values(view_set *set, hash_map *slots_by_object)
{
    memory_arena *arena = &set->arena;
    for (const sheaf_state *state = set->doc->states; state; state = state->next) {
        for (const state_entry *entry = state->entries; entry < state->entries + state->count; entry++) {
            if (!layout_needs_views(layout_of(entry->object)))
                continue;
            object_vector *slots = hash_map_get(slots_by_object, (uintptr_t)entry->object);
            if (!slots) {
                slots = arena_new(arena, 1, sizeof *slots);
                if (!slots || !hash_map_add(&arena->allocator, slots_by_object, (uintptr_t)entry->object, slots))
                    return false;
                ARENA_PUSH(arena, *slots, entry->object);
            }
            ARENA_PUSH(arena, *slots, entry->saved_values);
        }
    }
    return !arena->failed;
}

static bool add_objects(view_set *set, object_layout *layout, const hash_map *slots_by_object, sheaf_error **error)
{
    if (!layout_needs_views(layout)) {
        view_variant *variant = view_set_add_layout(set, layout, error);
        if (variant)
            variant->object_count = layout->slabs.count;
        return variant != NULL;
    }
    EACH_OBJECT (object, layout) {
        const object_vector *slots = hash_map_get(slots_by_object, (uintptr_t)object);
        if (!view_set_add(set, slots ? slots->items : &object, slots ? slots->count : 1, error))
            return false;
    }
    return true;
}

bool view_set_add_document(view_set *set, bool saved_values_too, sheaf_error **error)
{
    hash_map slots_by_object = {0};
    bool ok = true;
    if (saved_values_too && !list_saved_values(set, &slots_by_object))
        ok = fail_memory(error);
    EACH (layout, set->doc->layouts)
        if (ok && layout_has_objects(*layout))
            ok = add_objects(set, *layout, &slots_by_object, error);
    hash_map_free(&set->arena.allocator, &slots_by_object);
    return ok;
}

stored_view view_set_get(const view_set *set, const void *slot)
{
    size_t position = set->views.count > 0 ? object_map_get(&set->positions, &set->doc->heap, slot) : 0;
    if (position)
        return set->views.items[position - 1];
    object_layout *layout = layout_of(slot);
    view_variant *variant = find_variant(set, &(view_variant){.layout = layout->original ? layout->original : layout});
    return (stored_view){variant && !variant->is_listed ? variant : NULL, slot};
}

static bool is_live(const object_layout *layout)
{
    return !layout->is_placeholder &&
           class_key_equal(level_key(shape_class(layout->shape)), level_key(shape_class(layout->cls->shape)));
}

sheaf_manifest *manifest_of_views(const view_set *set, sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_new(&set->arena.allocator, error);
    if (!manifest)
        return NULL;
    EACH (variant, set->variants) {
        const sheaf_shape *shape = shape_copy(&manifest->arena, (*variant)->shape);
        if (!shape || !manifest_add(manifest, shape, (*variant)->object_count, error)) {
            sheaf_manifest_free(manifest);
            fail_memory(error);
            return NULL;
        }
        manifest->uses.items[manifest->uses.count - 1].is_live = is_live((*variant)->layout);
    }
    return manifest;
}

sheaf_manifest *manifest_of_document(sheaf_doc *doc, sheaf_error **error)
{
    if (!mirrors_fetch_all(doc, NULL, error))
        return NULL;
    view_set set = view_set_empty(doc);
    sheaf_manifest *manifest = view_set_add_document(&set, false, error) ? manifest_of_views(&set, error) : NULL;
    view_set_clear(&set);
    return manifest;
}
