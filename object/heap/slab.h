/* Slabs: runs of slots for objects of one layout. A slab has its objects' ids, then the objects. A block starts
 * with a table that gives the slab of each KiB, so an object's address alone leads to its class and id. */
#ifndef OBJECT_HEAP_SLAB_H
#define OBJECT_HEAP_SLAB_H

#include "object/heap/heap.h"

enum {
    GRANULE_BITS = 10,
    GRANULES = BLOCK_SIZE >> GRANULE_BITS,
    BLOCK_HEADER = GRANULES * sizeof(void *) /* the ids of a slab that has the whole block follow it */
};

#define NO_NUMBER SIZE_MAX

typedef struct object_slab {
    char *objects;
    uint64_t *ids; /* 0 in a free slot */
    struct object_layout *kind;
    size_t first;        /* the number of slot 0 */
    uint32_t reciprocal; /* of the stride, to divide by multiplying */
    uint32_t stride;
    uint16_t capacity, live;
    uint16_t used;      /* the slots from here on have never held an object */
    uint16_t next_free; /* no slot before it is free */
    void **user_data;   /* made on first need */
    struct object_slab *next;
} object_slab;

/* The slabs of one layout. */
typedef struct slab_list {
    object_slab *first, *last;
    object_slab *open; /* none before it has a free slot */
    size_t stride, alignment;
    size_t count; /* of objects */
} slab_list;

/* A slot that is not zeroed. NULL when memory runs out. */
void *slab_take(doc_heap *memory, slab_list *slabs, struct object_layout *kind, uint64_t id);

/* Up to `wanted` slots in a row from the end of the list, where `expected` more will be wanted soon. The caller
 * gives each an id. */
object_slab *slab_take_run(doc_heap *memory, slab_list *slabs, struct object_layout *kind, size_t wanted,
                           size_t expected, size_t *start, size_t *count);

void slab_release(slab_list *slabs, void *object);

/* Gives back the slabs that have no object, and numbers the slots of the others afresh from `memory->numbers`. */
void slab_sweep(doc_heap *memory, slab_list *slabs);

/* The byte before an object is always in its slab, even where the object starts a block. */
static inline object_slab *slab_of(const void *object)
{
    const char *before = (const char *)object - 1;
    return ((object_slab **)block_base(before))[((uintptr_t)before & (BLOCK_SIZE - 1)) >> GRANULE_BITS];
}

static inline size_t slab_slot(const object_slab *home, const void *object)
{
    return (size_t)((uint64_t)((uintptr_t)object - (uintptr_t)home->objects) * home->reciprocal >> 32);
}

static inline void *slab_object(const object_slab *home, size_t slot)
{
    return home->objects + slot * home->stride;
}

static inline uint64_t *object_id(const void *object)
{
    const object_slab *home = slab_of(object);
    return &home->ids[slab_slot(home, object)];
}

static inline size_t object_number(const void *object)
{
    const object_slab *home = slab_of(object);
    return home->first + slab_slot(home, object);
}

/* For any address but NULL: its slab and slot if a slot of this heap starts there, else NULL. */
static inline object_slab *heap_locate(const doc_heap *memory, const void *address, size_t *slot)
{
    const block *around = heap_block(memory, (const void *)((uintptr_t)address - 1));
    object_slab *home = around->sole;
    if (!home && (around->use != BLOCK_OBJECTS || !(home = slab_of(address))))
        return NULL;
    *slot = slab_slot(home, address);
    return *slot < home->used && slab_object(home, *slot) == address ? home : NULL;
}

/* The same for a slot that holds an object. */
static inline bool heap_has_object(const doc_heap *memory, const void *address)
{
    size_t slot;
    const object_slab *home = address ? heap_locate(memory, address, &slot) : NULL;
    return home && home->ids[slot] != 0;
}

/* The first object at or after a slot, in that slab or a later one. */
static inline void *slab_next_object(const object_slab *home, size_t slot)
{
    for (; home; home = home->next, slot = 0)
        for (; slot < home->used; slot++)
            if (home->ids[slot])
                return slab_object(home, slot);
    return NULL;
}

static inline void *slab_object_after(const void *object)
{
    const object_slab *home = slab_of(object);
    return slab_next_object(home, slab_slot(home, object) + 1);
}

#endif
