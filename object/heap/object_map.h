/* A value for some of a document's objects, 0 for the others. Its cost follows how many have one. A zeroed map is
 * empty. It goes by the objects' numbers, so it does not outlast a collection. */
#ifndef OBJECT_HEAP_OBJECT_MAP_H
#define OBJECT_HEAP_OBJECT_MAP_H

#include "object/heap/slab.h"

enum {
    OBJECT_MAP_PAGE = 512
};

typedef struct object_map {
    VECTOR(uint32_t *) pages; /* NULL where all values are 0 */
} object_map;

/* Where the value for any address lies, or NULL if it is 0 and has no place. */
static inline const uint32_t *object_map_place(const object_map *map, const doc_heap *heap, const void *address)
{
    if (!address)
        return NULL;
    size_t slot;
    const object_slab *slab = heap_find_slot(heap, address, &slot);
    if (!slab)
        return NULL;
    size_t number = slab->first_number + slot, page = number / OBJECT_MAP_PAGE;
    if (page >= map->pages.count || !map->pages.items[page])
        return NULL;
    return &map->pages.items[page][number % OBJECT_MAP_PAGE];
}

/* Takes any address. */
static inline uint32_t object_map_get(const object_map *map, const doc_heap *heap, const void *address)
{
    const uint32_t *place = object_map_place(map, heap, address);
    return place ? *place : 0;
}

/* False when memory runs out, or the value has more than 32 bits. */
bool object_map_set(object_map *map, const doc_heap *heap, const void *object, size_t value);
void object_map_free(object_map *map, const doc_heap *heap);

typedef VECTOR(void *) object_vector;

/* Objects in the order in which they were added, each once: the queue of a walk over the graph. Start it with its
 * `heap`. */
typedef struct object_set {
    object_vector objects;
    object_map positions;
    const doc_heap *heap;
} object_set;

/* Both pass over NULL and whatever else is not an object of the heap. False when memory runs out. */
bool object_set_add(object_set *set, void *address);
bool object_set_add_all(object_set *set, void *const *addresses, size_t count);

void object_set_free(object_set *set);

/* An object's index in `objects` plus one, or 0. */
static inline size_t object_set_position(const object_set *set, const void *address)
{
    return object_map_get(&set->positions, set->heap, address);
}

#endif
