/* From an address to an object's number and layout in one look-up, for the millions of references of a save.
 *
 * It is a table with a place for each block's address, filled from the slabs that have a block to themselves. Any
 * other address, and a block whose place is taken, goes the longer way through the heap's map. It is good for as
 * long as no object is made or freed. */
#ifndef OBJECT_HEAP_LOCATOR_H
#define OBJECT_HEAP_LOCATOR_H

#include "object/heap/layout.h"

typedef struct locator_entry {
    uintptr_t objects;
    const object_layout *kind;
    uint32_t first, reciprocal;
    uint16_t size, stride; /* `size` is that of the slots in use, and 0 in an empty place */
    bool has_holes;
    bool is_placed; /* see locator_place */
} locator_entry;

typedef struct locator {
    const doc_heap *memory;
    locator_entry *entries;
    size_t mask;
} locator;

typedef struct located {
    const object_layout *kind; /* NULL if the address is no object or record of the heap */
    size_t number;
    bool is_placed;
} located;

/* False when memory runs out. Free `entries` afterwards. */
bool locator_make(locator *finder, const doc_heap *memory);

/* From now on the objects of this slab may be given as numbered from `place`, and are then said to be placed. */
void locator_place(const locator *finder, const object_slab *home, uint32_t place);

located locate_slowly(const doc_heap *memory, const void *address);

static inline locator_entry *locator_entry_of(const locator *finder, const void *address)
{
    return &finder->entries[(uintptr_t)address >> BLOCK_BITS & finder->mask];
}

/* Takes any address but NULL. */
static inline located locate(const locator *finder, const void *address)
{
    const locator_entry *entry = locator_entry_of(finder, address);
    uint64_t offset = (uintptr_t)address - entry->objects, slot = offset * entry->reciprocal >> 32;
    if (offset >= entry->size || slot * entry->stride != offset ||
        (entry->has_holes && !((const uint64_t *)(const void *)(block_base(address) + BLOCK_HEADER))[slot]))
        return locate_slowly(finder->memory, address);
    return (located){entry->kind, entry->first + (size_t)slot, entry->is_placed};
}

#endif
