/* From an address to an object's number and layout in one look-up, for the millions of references of a save.
 *
 * It is a cache with an entry for each block's address, filled from the slabs that have a block to themselves. Any
 * other address, and a block whose entry is taken, goes the longer way through the heap's map. It is good for as
 * long as no object is made or freed. */
#ifndef OBJECT_HEAP_LOCATOR_H
#define OBJECT_HEAP_LOCATOR_H

#include "object/heap/layout.h"

/* What a look-up needs of one slab. */
typedef struct locator_entry {
    uintptr_t objects;
    const object_layout *layout;
    uint32_t first_number, reciprocal;
    uint16_t used_size; /* in bytes, of the slots that have held an object; 0 in an empty entry */
    uint16_t stride;
    bool has_holes;     /* some of those are free again, so the slot's id has to be looked at */
    bool is_renumbered; /* `first_number` is from locator_renumber */
} locator_entry;

typedef struct object_locator {
    const doc_heap *heap;
    locator_entry *entries;
    uintptr_t *byte_blocks; /* for each entry, the last address of a block of strings and arrays, or 0 */
    size_t mask;
} object_locator;

typedef struct object_location {
    const object_layout *layout; /* NULL unless the address is that of a slot in use */
    size_t number;
    bool is_renumbered; /* `number` is from locator_renumber, and not the heap's */
} object_location;

/* False when memory runs out. */
bool locator_make(object_locator *locator, const doc_heap *heap);

/* Takes a zeroed one too, and leaves one. */
void locator_free(object_locator *locator);

/* If the slab has an entry, its objects are from now on given with numbers that count from `first_number`. */
void locator_renumber(const object_locator *locator, const object_slab *slab, uint32_t first_number);

/* locate, by the heap's map. */
object_location locate_slowly(const doc_heap *heap, const void *address);

static inline locator_entry *locator_entry_of(const object_locator *locator, const void *address)
{
    return &locator->entries[(uintptr_t)address >> BLOCK_BITS & locator->mask];
}

/* bytes_are_in_block, but it may say no where that says yes. */
static inline bool locator_has_bytes(const object_locator *locator, const void *address)
{
    return locator->byte_blocks[(uintptr_t)address >> BLOCK_BITS & locator->mask] ==
           ((uintptr_t)address | (BLOCK_SIZE - 1));
}

/* The ids of the slab that has the whole block around an address. */
static inline const uint64_t *sole_slab_ids(const void *address)
{
    return (const uint64_t *)(const void *)(block_base(address) + BLOCK_HEADER);
}

/* locate, for an address that is known to be an object's. */
static inline object_location locate_object(const object_locator *locator, const void *object)
{
    const locator_entry *entry = locator_entry_of(locator, object);
    uint64_t offset = (uintptr_t)object - entry->objects;
    if (__builtin_expect(offset >= entry->used_size, false))
        return locate_slowly(locator->heap, object);
    return (object_location){entry->layout, entry->first_number + (size_t)(offset * entry->reciprocal >> 32),
                             entry->is_renumbered};
}

/* Takes any address but NULL. */
static inline object_location locate(const object_locator *locator, const void *address)
{
    const locator_entry *entry = locator_entry_of(locator, address);
    uint64_t offset = (uintptr_t)address - entry->objects, slot = offset * entry->reciprocal >> 32;
    if (__builtin_expect(offset >= entry->used_size || slot * entry->stride != offset, false) ||
        (__builtin_expect(entry->has_holes, false) && !sole_slab_ids(address)[slot]))
        return locate_slowly(locator->heap, address);
    return (object_location){entry->layout, entry->first_number + (size_t)slot, entry->is_renumbered};
}

#endif
