/* A radix sort that passes over the bytes in which the ids do not differ. Ids count up, so those are most. */
#include "object/graph/sort.h"

#include "object/heap/slab.h"

typedef struct keyed_object {
    uint64_t id;
    void *object;
} keyed_object;

static void sort_by_byte(const keyed_object *from, keyed_object *to, size_t count, unsigned shift)
{
    size_t starts[UINT8_MAX + 2] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].id >> shift & UINT8_MAX) + 1]++;
    for (size_t value = 0; value < UINT8_MAX; value++)
        starts[value + 1] += starts[value];
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].id >> shift & UINT8_MAX]++] = from[i];
}

bool objects_sort(const sheaf_allocator *allocator, void **objects, size_t count)
{
    keyed_object *both = memory_raw(allocator, count, 2 * sizeof *both);
    if (!both)
        return false;
    keyed_object *sorted = both, *spare = both + count;
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (keyed_object){object_id(objects[i]), objects[i]};
        differing |= sorted[i].id ^ sorted[0].id;
    }
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if (!(differing >> shift & UINT8_MAX))
            continue;
        sort_by_byte(sorted, spare, count, shift);
        keyed_object *filled = spare;
        spare = sorted;
        sorted = filled;
    }
    for (size_t i = 0; i < count; i++)
        objects[i] = sorted[i].object;
    memory_free(allocator, both);
    return true;
}
