/* The second half of making a save set: putting the marked objects in order. */
#include "object/save_set.h"

#include "base/error.h"
#include "object/graph/save_prepare.h"
#include "object/graph/sort.h"

#include <assert.h>
#include <stdlib.h>

typedef struct saved_layout {
    const object_layout *layout;
    const sheaf_shape *shape; /* as it is to be written */
} saved_layout;

/* Whether a field of the shape, or of the structs in its lists, is among `mistyped`. `copy` is NULL, or a deep copy of
 * the shape in which each of those is made to take any class. */
static bool untype_fields(const hash_map *mistyped, const sheaf_shape *shape, sheaf_shape *copy)
{
    bool found = false;
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *field = &shape->fields[i];
        sheaf_field *field_copy = copy ? (sheaf_field *)&copy->fields[i] : NULL;
        if (field->type.items) {
            found |=
                untype_fields(mistyped, field->type.items, field_copy ? (sheaf_shape *)field_copy->type.items : NULL);
        } else if (hash_map_get(mistyped, (uintptr_t)field)) {
            found = true;
            if (field_copy)
                field_copy->type.target = (class_key){"", "", ""};
        }
    }
    return found;
}

/* A carried field may name its target's class as that was called before a renaming. A reader would refuse the file for
 * it, so such a field is written as one for any class. NULL if the arena runs out. */
static const sheaf_shape *shape_to_write(memory_arena *arena, const marked_objects *marked, const sheaf_shape *shape)
{
    const hash_map *mistyped = &marked->mistyped_fields;
    if (mistyped->count == 0 || !untype_fields(mistyped, shape, NULL))
        return shape;
    sheaf_shape *copy = shape_copy(arena, shape);
    if (copy)
        untype_fields(mistyped, shape, copy);
    return copy;
}

static int by_shape(const void *first, const void *second)
{
    return shape_order(((const saved_layout *)first)->shape, ((const saved_layout *)second)->shape);
}

/* Appends a layout's marked objects to the set, and tells whether their ids rise, as they mostly do. */
static bool append_marked(save_set *saved, const marked_objects *marked, const object_layout *layout)
{
    uint64_t last_id = 0;
    bool ids_rise = true;
    size_t count = saved->count;
    for (const object_slab *slab = layout->slabs.first; slab; slab = slab->next) {
        for (size_t slot = 0; slot < slab->used; slot++) {
            if (!number_is_marked(marked, slab->first_number + slot))
                continue;
            ids_rise &= slab->ids[slot] > last_id;
            last_id = slab->ids[slot];
            saved->objects[count++] = slab_object(slab, slot);
            saved->positions[slab->first_number + slot] = (uint32_t)count;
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

/* Makes one group of the marked objects of layouts that have equal shapes, if they have any. */
static bool add_group(save_set *saved, const marked_objects *marked, const saved_layout *layouts, size_t layout_count)
{
    size_t first = saved->count;
    save_group group = {.objects = saved->objects + first};
    bool ids_rise = true;
    for (size_t i = 0; i < layout_count; i++) {
        size_t before = saved->count;
        ids_rise &= append_marked(saved, marked, layouts[i].layout);
        if (before > first && saved->count > before)
            group.is_mixed = true;
    }
    group.count = saved->count - first;
    if (group.count == 0)
        return true;
    if (ids_rise && !group.is_mixed)
        renumber_whole_slabs(saved, layout_of(group.objects[0]));
    else if (!sort_group(saved, &group))
        return false;
    for (size_t i = 0; i < layout_count; i++)
        if (layouts[i].layout == layout_of(group.objects[0]))
            group.shape = layouts[i].shape;
    saved->groups[saved->group_count++] = group;
    return true;
}

/* `layouts` has room for all of the document's. */
static bool add_groups(save_set *saved, const marked_objects *marked, saved_layout *layouts)
{
    size_t count = saved->doc->layouts.count;
    for (size_t i = 0; i < count; i++) {
        const object_layout *layout = saved->doc->layouts.items[i];
        layouts[i] = (saved_layout){layout, shape_to_write(&saved->arena, marked, layout->shape)};
        if (!layouts[i].shape)
            return false;
    }
    qsort(layouts, count, sizeof *layouts, by_shape);
    size_t first = 0;
    while (first < count) {
        size_t end = first + 1;
        while (end < count && by_shape(&layouts[first], &layouts[end]) == 0)
            end++;
        if (!add_group(saved, marked, layouts + first, end - first))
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
    saved->groups = memory_raw(allocator, doc->layouts.count, sizeof *saved->groups);
    saved->positions = memory_new(allocator, doc->heap.number_limit, sizeof *saved->positions);
    if (!saved->groups || !saved->positions)
        return false;
    saved_layout *layouts = memory_raw(allocator, doc->layouts.count, sizeof *layouts);
    if (!layouts)
        return false;
    bool ok = add_groups(saved, marked, layouts);
    memory_free(allocator, layouts);
    return ok;
}

static bool fill_set(save_set *saved, unsigned flags, marked_objects *marked, sheaf_error **error)
{
    if (!save_prepare(saved->doc, flags, marked, error))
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
    marked_objects marked = {0};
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
    arena_free(&saved->arena);
    *saved = (save_set){.doc = saved->doc};
}

const sheaf_error *doc_save_refusals(const sheaf_doc *doc)
{
    return doc->save_refusals;
}
