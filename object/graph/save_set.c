/* The second half of a census: putting the objects that were reached in order. */
#include "object/save_set.h"

#include "base/error.h"
#include "object/graph/reach.h"
#include "object/graph/sort.h"

#include <stdlib.h>

static int by_shape(const void *first, const void *second)
{
    return shape_order((*(object_layout *const *)first)->shape, (*(object_layout *const *)second)->shape);
}

/* Appends a layout's objects to the census, and tells whether their ids rise, as they mostly do. */
static bool gather(save_set *saved, const reach *found, const object_layout *kind)
{
    uint64_t last_id = 0;
    bool rising = true;
    size_t count = saved->count;
    for (const object_slab *home = kind->slabs.first; home; home = home->next) {
        for (size_t slot = 0; slot < home->used; slot++) {
            if (!reach_has(found, home->first + slot))
                continue;
            rising &= home->ids[slot] > last_id;
            last_id = home->ids[slot];
            saved->objects[count++] = slab_object(home, slot);
            saved->places[home->first + slot] = (uint32_t)count;
        }
    }
    saved->count = count;
    return rising;
}

static bool sort_group(save_set *saved, const save_group *group)
{
    if (!objects_sort(doc_allocator(saved->doc), group->objects, group->count))
        return false;
    size_t first = (size_t)(group->objects - saved->objects);
    for (size_t i = 0; i < group->count; i++)
        saved->places[object_number(group->objects[i])] = (uint32_t)(first + i + 1);
    return true;
}

/* Where a whole slab is saved in its own order, a reference into it needs no look into `places`. */
static void place_whole_slabs(const save_set *saved, const object_layout *kind)
{
    for (const object_slab *home = kind->slabs.first; home; home = home->next) {
        const uint32_t *places = saved->places + home->first;
        if (home->used > 0 && places[0] && places[home->used - 1] == places[0] + home->used - 1)
            locator_place(&saved->finder, home, places[0]);
    }
}

static bool form_groups(save_set *saved, const reach *found, object_layout **kinds, size_t kind_count)
{
    qsort(kinds, kind_count, sizeof *kinds, by_shape);
    for (size_t i = 0; i < kind_count;) {
        save_group group = {.objects = saved->objects + saved->count};
        size_t first = saved->count;
        bool rising = true;
        for (size_t same = i; i < kind_count && by_shape(&kinds[same], &kinds[i]) == 0; i++) {
            size_t before = saved->count;
            rising &= gather(saved, found, kinds[i]);
            group.mixed |= before > first && saved->count > before;
        }
        group.count = saved->count - first;
        if (group.count == 0)
            continue;
        if ((!rising || group.mixed) && !sort_group(saved, &group))
            return false;
        if (rising && !group.mixed)
            place_whole_slabs(saved, layout_of(group.objects[0]));
        group.shape = sheaf_shape_of(group.objects[0]);
        saved->groups[saved->group_count++] = group;
    }
    return true;
}

bool save_set_make(sheaf_doc *doc, unsigned flags, save_set *saved, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    reach found;
    bool ok = reach_find(doc, flags, &found, error);
    *saved = (save_set){.doc = doc, .objects = found.objects, .finder = found.finder};
    uint64_t most = MIN(runtime_limits(doc->runtime)->objects, UINT32_MAX - 1);
    if (ok && found.count > most)
        ok = fail(error, SHEAF_ERROR_LIMIT,
                  "the document has %zu objects, and could not be opened again under the "
                  "limit of %llu; raise `limits.objects`",
                  found.count, (unsigned long long)most);
    if (ok) {
        size_t kind_count = doc->layouts.count;
        object_layout **kinds = memory_raw(allocator, kind_count, sizeof *kinds);
        saved->groups = memory_raw(allocator, kind_count, sizeof *saved->groups);
        saved->places = memory_new(allocator, doc->heap.numbers, sizeof *saved->places);
        for (size_t i = 0; kinds && i < kind_count; i++)
            kinds[i] = doc->layouts.items[i];
        ok = (kinds && saved->groups && saved->places && form_groups(saved, &found, kinds, kind_count)) ||
             fail_memory(error);
        memory_free(allocator, kinds);
    }
    memory_free(allocator, found.marks);
    if (!ok)
        save_set_free(saved);
    return ok;
}

void save_set_free(save_set *saved)
{
    const sheaf_allocator *allocator = doc_allocator(saved->doc);
    memory_free(allocator, saved->groups);
    memory_free(allocator, saved->objects);
    memory_free(allocator, saved->places);
    memory_free(allocator, saved->finder.entries);
    *saved = (save_set){.doc = saved->doc};
}

const sheaf_error *doc_save_refusals(const sheaf_doc *doc)
{
    return doc->rescued;
}
