/* The second half of a census: putting the objects that were reached in order. */
#include "object/census.h"

#include "base/error.h"
#include "object/reach.h"
#include "object/sort.h"

#include <stdlib.h>

static int by_shape(const void *first, const void *second)
{
    return shape_order((*(layout *const *)first)->shape, (*(layout *const *)second)->shape);
}

/* Appends a layout's objects to the census, and tells whether their ids rise, as they mostly do. */
static bool gather(census *taken, const reach *found, const layout *kind)
{
    uint64_t last_id = 0;
    bool rising = true;
    size_t count = taken->count;
    for (const slab *home = kind->slabs.first; home; home = home->next) {
        for (size_t slot = 0; slot < home->used; slot++) {
            if (!reach_has(found, home->first + slot))
                continue;
            rising &= home->ids[slot] > last_id;
            last_id = home->ids[slot];
            taken->objects[count++] = slab_object(home, slot);
            taken->places[home->first + slot] = (uint32_t)count;
        }
    }
    taken->count = count;
    return rising;
}

static bool sort_group(census *taken, const census_group *group)
{
    if (!objects_sort(doc_allocator(taken->doc), group->objects, group->count))
        return false;
    size_t first = (size_t)(group->objects - taken->objects);
    for (size_t i = 0; i < group->count; i++)
        taken->places[object_number(group->objects[i])] = (uint32_t)(first + i + 1);
    return true;
}

/* Where a whole slab is saved in its own order, a reference into it needs no look into `places`. */
static void place_whole_slabs(const census *taken, const layout *kind)
{
    for (const slab *home = kind->slabs.first; home; home = home->next) {
        const uint32_t *places = taken->places + home->first;
        if (home->used > 0 && places[0] && places[home->used - 1] == places[0] + home->used - 1)
            locator_place(&taken->finder, home, places[0]);
    }
}

static bool form_groups(census *taken, const reach *found, layout **kinds, size_t kind_count)
{
    qsort(kinds, kind_count, sizeof *kinds, by_shape);
    for (size_t i = 0; i < kind_count;) {
        census_group group = {.objects = taken->objects + taken->count};
        size_t first = taken->count;
        bool rising = true;
        for (size_t same = i; i < kind_count && by_shape(&kinds[same], &kinds[i]) == 0; i++) {
            size_t before = taken->count;
            rising &= gather(taken, found, kinds[i]);
            group.mixed |= before > first && taken->count > before;
        }
        group.count = taken->count - first;
        if (group.count == 0)
            continue;
        if ((!rising || group.mixed) && !sort_group(taken, &group))
            return false;
        if (rising && !group.mixed)
            place_whole_slabs(taken, layout_of(group.objects[0]));
        group.shape = sheaf_shape_of(group.objects[0]);
        taken->groups[taken->group_count++] = group;
    }
    return true;
}

bool census_take(sheaf_doc *doc, unsigned flags, census *taken, sheaf_error **error)
{
    const sheaf_allocator *allocator = doc_allocator(doc);
    reach found;
    bool ok = reach_find(doc, flags, &found, error);
    *taken = (census){.doc = doc, .objects = found.objects, .finder = found.finder};
    uint64_t most = MIN(runtime_limits(doc->runtime)->objects, UINT32_MAX - 1);
    if (ok && found.count > most)
        ok = fail(error, SHEAF_ERROR_LIMIT,
                  "the document has %zu objects, and could not be opened again under the "
                  "limit of %llu; raise `limits.objects`",
                  found.count, (unsigned long long)most);
    if (ok) {
        size_t kind_count = doc->layouts.count;
        layout **kinds = memory_raw(allocator, kind_count, sizeof *kinds);
        taken->groups = memory_raw(allocator, kind_count, sizeof *taken->groups);
        taken->places = memory_new(allocator, doc->heap.numbers, sizeof *taken->places);
        for (size_t i = 0; kinds && i < kind_count; i++)
            kinds[i] = doc->layouts.items[i];
        ok = (kinds && taken->groups && taken->places && form_groups(taken, &found, kinds, kind_count)) ||
             fail_memory(error);
        memory_free(allocator, kinds);
    }
    memory_free(allocator, found.marks);
    if (!ok)
        census_free(taken);
    return ok;
}

void census_free(census *taken)
{
    const sheaf_allocator *allocator = doc_allocator(taken->doc);
    memory_free(allocator, taken->groups);
    memory_free(allocator, taken->objects);
    memory_free(allocator, taken->places);
    memory_free(allocator, taken->finder.entries);
    *taken = (census){.doc = taken->doc};
}
