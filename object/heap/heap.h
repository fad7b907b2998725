/* A document's memory: aligned blocks of 64 KiB, which hold either slabs of objects (slab.h) or strings and
 * arrays (bytes.h). A map of the blocks tells, without touching it, whether an address is the document's. */
#ifndef OBJECT_HEAP_HEAP_H
#define OBJECT_HEAP_HEAP_H

#include "base/arena.h"
#include "base/vector.h"

#include <pthread.h>

enum {
    BLOCK_BITS = 16,
    BLOCK_SIZE = 1 << BLOCK_BITS,
    HOLE_CLASSES = 11
};

typedef enum block_use {
    BLOCK_FREE,
    BLOCK_OBJECTS,
    BLOCK_BYTES
} block_use;

typedef struct block {
    char *base;               /* NULL in an empty place of the map */
    struct object_slab *sole; /* the slab that has the whole block, if one has */
    uint32_t slab_count;
    block_use use;
} block;

/* One allocation: a run of blocks, or one block with the rest of a large object after it. */
typedef struct region {
    char *memory, *first_block;
    size_t size, block_count;
} region;

typedef struct span {
    char *next, *end;
} span;

/* A string or an array that is too large for a block. */
typedef struct large_bytes {
    char *memory;
    size_t size;
    bool marked;
} large_bytes;

typedef struct doc_heap {
    sheaf_allocator allocator;
    pthread_mutex_t lock; /* for threads that decode side by side, and readers that build the index of ids */
    size_t size;

    block *map;
    unsigned map_shift;
    size_t map_mask, block_count;
    VECTOR(region) regions;
    VECTOR(char *) free_blocks; /* has room for every block */

    span shared;        /* what is left of the block that small slabs share */
    memory_arena slabs; /* their descriptions lie together, where the blocks' starts would fight for one cache set */
    struct object_slab *spare_slabs;
    size_t numbers; /* each slot of each slab has one below this */

    span bytes;
    VECTOR(span) holes[HOLE_CLASSES]; /* by the logarithm of their size */
    VECTOR(large_bytes) large;
} doc_heap;

void heap_init(doc_heap *memory, const sheaf_allocator *allocator);
void heap_free(doc_heap *memory);

/* A block's description stays where it is until the next of these three calls. */
block *heap_take_block(doc_heap *memory, block_use use);
/* A block that has `size` bytes at an `alignment` in reach: they start in it, or right at its end. */
block *heap_take_large_block(doc_heap *memory, size_t header, size_t size, size_t alignment);
/* Gives regions whose blocks are all free back to the allocator. */
void heap_trim(doc_heap *memory);

void heap_release_block(doc_heap *memory, block *unused);

static inline char *block_base(const void *address)
{
    return (char *)((uintptr_t)address & ~(uintptr_t)(BLOCK_SIZE - 1));
}

/* The block around any address, or the empty place where it would be. */
static inline block *heap_block(const doc_heap *memory, const void *address)
{
    char *base = block_base(address);
    size_t i = (size_t)(((uint64_t)(uintptr_t)base >> BLOCK_BITS) * 0x9E3779B97F4A7C15U >> memory->map_shift);
    while (memory->map[i].base != base && memory->map[i].base)
        i = (i + 1) & memory->map_mask;
    return &memory->map[i];
}

#endif
