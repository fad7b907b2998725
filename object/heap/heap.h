/* A document's memory: aligned blocks of 64 KiB, which hold either slabs of objects (slab.h) or strings and
 * arrays (bytes.h). A map of the blocks tells whether an address is the document's, without reading from it. */
#ifndef OBJECT_HEAP_HEAP_H
#define OBJECT_HEAP_HEAP_H

#include "base/arena.h"
#include "base/vector.h"

#include <pthread.h>

enum {
    BLOCK_BITS = 16,
    BLOCK_SIZE = 1 << BLOCK_BITS,
    HOLE_SIZES = 11 /* powers of two, from one line of bytes.c to a whole block */
};

#define FIRST_SEAL_FACTOR 0x9E3779B97F4A7C15U

typedef enum block_use {
    BLOCK_FREE,
    BLOCK_OBJECTS,
    BLOCK_BYTES
} block_use;

/* An entry of the map. */
typedef struct heap_block {
    char *base;                    /* NULL in an empty entry */
    struct object_slab *sole_slab; /* the slab that has the whole block, if one has */
    uint16_t slab_count;
    bool is_for_hooks, is_held; /* see hook_storage.h */
    block_use use;
} heap_block;

/* One allocation: a run of blocks, or one block with the rest of a large object after it. */
typedef struct heap_region {
    char *start, *first_block;
    size_t size, block_count;
} heap_region;

/* Free bytes, which are handed out from the front. */
typedef struct free_span {
    char *next, *end;
} free_span;

/* The header of one allocation that holds several large pieces, so that they lie in huge pages. It is freed with the
 * last of them, and until then the others' bytes are not used again. */
typedef struct bulk_allocation {
    size_t size, used, piece_count;
} bulk_allocation;

/* A string or an array that is too large for a block. */
typedef struct large_bytes {
    char *start;
    size_t size;
    bulk_allocation *bulk; /* NULL if it has an allocation of its own */
    bool is_marked;        /* the collection that is under way has found it in use */
    bool is_for_hooks;
} large_bytes;

/* An open-addressed hash table of 2^(64 - shift) entries, by the blocks' addresses. It is never full. */
typedef struct block_map {
    heap_block *entries;
    unsigned shift;
    size_t mask;
} block_map;

typedef struct doc_heap {
    sheaf_allocator allocator;
    pthread_mutex_t lock; /* for threads that decode side by side, and readers that build the index of ids or verify */
    size_t size;          /* of all regions and large_bytes */

    block_map map;
    size_t block_count;
    VECTOR(heap_region) regions;
    VECTOR(char *) free_blocks; /* has room for every block */

    free_span shared_block; /* what is left of the block that small slabs share */
    /* The object_slab structs lie together, since at the starts of the blocks they would all want one cache set. */
    memory_arena slab_arena;
    struct object_slab *spare_slabs;
    size_t number_limit; /* every slot has a number of its own, below this */

    free_span bytes;                     /* where the next string or array goes */
    VECTOR(free_span) holes[HOLE_SIZES]; /* left by the last collection; by the logarithm of their size */
    VECTOR(large_bytes) large;
    size_t sorted_large_count; /* the first so many are in the order of their addresses */
    uint64_t seal_factor;      /* odd; see bytes.h */

    /* See hook_storage.h. */
    bool serves_hooks;
    free_span other_bytes; /* changes places with `bytes` for as long as it does */
    size_t hook_size;      /* of the blocks and the large pieces that are for hooks */
    size_t held_hook_size; /* the same, after they were last swept */
} doc_heap;

void heap_init(doc_heap *heap, const sheaf_allocator *allocator);
void heap_free(doc_heap *heap);

/* The next four functions may move the map's entries. Those that give a block give NULL when memory runs out. */

/* Adds up to `size` bytes of free blocks, as far as memory allows. The system's clearing of their pages is much of what
 * they cost, and here two threads wait for that. */
void heap_reserve_on_two_threads(doc_heap *heap, size_t size);

heap_block *heap_take_block(doc_heap *heap, block_use use);

/* A block for one object that is too large for it. The object's `size` bytes start after `header` bytes of the
 * block, at the next multiple of `alignment`: in the block, or right at its end. */
heap_block *heap_take_large_block(doc_heap *heap, size_t header, size_t size, size_t alignment);

/* Gives regions whose blocks are all free back to the allocator. */
void heap_trim(doc_heap *heap);

/* Frees a piece, and leaves its entry in `large` to the caller. */
void heap_release_large(doc_heap *heap, const large_bytes *large);

void heap_release_block(doc_heap *heap, heap_block *block);

static inline char *block_base(const void *address)
{
    return (char *)((uintptr_t)address & ~(uintptr_t)(BLOCK_SIZE - 1));
}

/* The entry of the block around any address, or the empty one where it would be. */
static inline heap_block *block_map_find(const block_map *map, const void *address)
{
    char *base = block_base(address);
    size_t i = (size_t)(((uint64_t)(uintptr_t)base >> BLOCK_BITS) * 0x9E3779B97F4A7C15U >> map->shift);
    while (map->entries[i].base != base && map->entries[i].base)
        i = (i + 1) & map->mask;
    return &map->entries[i];
}

static inline heap_block *heap_find_block(const doc_heap *heap, const void *address)
{
    return block_map_find(&heap->map, address);
}

#endif
