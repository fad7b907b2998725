/* Slabs: runs of slots for objects of one layout. A slab has its objects' ids, then the objects. A block starts
 * with a pointer to the slab of each of its granules, so an object's address alone leads to its class and id. */
#ifndef OBJECT_HEAP_SLAB_H
#define OBJECT_HEAP_SLAB_H

#include "object/heap/heap.h"

enum {
    GRANULE_BITS = 10,
    GRANULES = BLOCK_SIZE >> GRANULE_BITS,
    BLOCK_HEADER = GRANULES * sizeof(void *) /* the ids of a slab that has the whole block follow it */
};

/* What a history keeps of a slab's objects, in one allocation. See checkpoint.h. */
typedef struct slab_checkpoint {
    char *values;     /* at the slab's stride */
    size_t count;     /* of the slots that have some */
    uint8_t states[]; /* 0 for one that has none */
} slab_checkpoint;

typedef struct object_slab {
    char *objects;
    uint64_t *ids; /* 0 in a free slot */
    struct object_layout *layout;
    size_t first_number; /* that of slot 0; the others' follow */
    uint32_t reciprocal; /* of the stride, to divide by multiplying */
    uint32_t stride;
    uint16_t capacity;
    uint16_t live;      /* the slots that hold an object */
    uint16_t used;      /* the slots from here on have never held one */
    uint16_t next_free; /* no slot before it is free */
    void **user_data;   /* for each slot; made on first need */
    slab_checkpoint *checkpoint;
    struct object_slab *next;
} object_slab;

/* The slabs of one layout, by rising numbers. */
typedef struct slab_list {
    object_slab *first, *last;
    object_slab *first_with_hole; /* none before it has a slot that was freed */
    size_t stride, alignment;
    size_t count; /* of objects */
} slab_list;

/* Slots in a row. */
typedef struct slab_run {
    object_slab *slab;
    size_t first_slot, count;
} slab_run;

/* A slot that is not zeroed. NULL when memory runs out. */
void *slab_take(doc_heap *heap, slab_list *slabs, struct object_layout *layout, uint64_t id);

/* Up to `wanted` slots from the end of the list, where `expected` more will be wanted soon. The caller gives each an
 * id. The run has no slab when memory runs out. */
slab_run slab_take_run(doc_heap *heap, slab_list *slabs, struct object_layout *layout, size_t wanted, size_t expected);

void slab_release(slab_list *slabs, void *object);

/* Gives back the slabs that have no object, and numbers the slots of the others afresh from `heap->number_limit`. */
void slab_sweep(doc_heap *heap, slab_list *slabs);

/* The byte before an object is always in its slab, even where the object starts a block. */
static inline object_slab *slab_of(const void *object)
{
    const char *before = (const char *)object - 1;
    return ((object_slab **)block_base(before))[((uintptr_t)before & (BLOCK_SIZE - 1)) >> GRANULE_BITS];
}

static inline size_t slab_slot(const object_slab *slab, const void *object)
{
    return (size_t)((uint64_t)((uintptr_t)object - (uintptr_t)slab->objects) * slab->reciprocal >> 32);
}

static inline void *slab_object(const object_slab *slab, size_t slot)
{
    return slab->objects + slot * slab->stride;
}

/* For a slot below `used`. Mostly it need not read the id. */
static inline bool slab_has_object(const object_slab *slab, size_t slot)
{
    return slab->live == slab->used || slab->ids[slot] != 0;
}

static inline uint64_t object_id(const void *object)
{
    const object_slab *slab = slab_of(object);
    return slab->ids[slab_slot(slab, object)];
}

/* The numbers of a heap's slots are dense, so they can index arrays. They change with each slab_sweep. */
static inline size_t object_number(const void *object)
{
    const object_slab *slab = slab_of(object);
    return slab->first_number + slab_slot(slab, object);
}

/* For any address but NULL: its slab and slot if a slot of this heap starts there, else NULL. */
static inline object_slab *heap_find_slot(const doc_heap *heap, const void *address, size_t *slot)
{
    const heap_block *block = heap_find_block(heap, (const void *)((uintptr_t)address - 1));
    object_slab *slab = block->sole_slab;
    if (!slab && block->use == BLOCK_OBJECTS)
        slab = slab_of(address);
    if (!slab)
        return NULL;
    *slot = slab_slot(slab, address);
    return *slot < slab->used && slab_object(slab, *slot) == address ? slab : NULL;
}

/* Whether a slot of this heap that is not free starts at an address, which may be any. */
static inline bool heap_has_object(const doc_heap *heap, const void *address)
{
    if (!address)
        return false;
    size_t slot;
    const object_slab *slab = heap_find_slot(heap, address, &slot);
    return slab && slab->ids[slot] != 0;
}

/* The first object at or after a slot, in that slab or a later one. */
static inline void *slab_next_object(const object_slab *slab, size_t slot)
{
    for (; slab; slab = slab->next, slot = 0)
        for (; slot < slab->used; slot++)
            if (slab->ids[slot])
                return slab_object(slab, slot);
    return NULL;
}

static inline void *slab_object_after(const void *object)
{
    const object_slab *slab = slab_of(object);
    return slab_next_object(slab, slab_slot(slab, object) + 1);
}

#endif
