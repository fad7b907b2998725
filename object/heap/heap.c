#include "object/heap/heap.h"

#include "object/heap/poison.h"

enum {
    HUGE_REGION_BLOCKS = 32,
    MAP_SPARSENESS = 3
};

/* Lets a heap without blocks be searched like any other. */
static const block no_blocks[2];

void heap_init(doc_heap *memory, const sheaf_allocator *allocator)
{
    *memory = (doc_heap){.allocator = *allocator, .map = (block *)no_blocks, .map_shift = 63, .map_mask = 1};
    memory->slabs.allocator = *allocator;
    pthread_mutex_init(&memory->lock, NULL);
}

static void free_region(doc_heap *memory, const region *unused)
{
    unpoison(unused->memory, unused->size);
    memory_free(&memory->allocator, unused->memory);
    memory->size -= unused->size;
    memory->block_count -= unused->block_count;
}

static void free_map(doc_heap *memory, block *map)
{
    if (map != no_blocks)
        memory_free(&memory->allocator, map);
}

void heap_free(doc_heap *memory)
{
    const sheaf_allocator *allocator = &memory->allocator;
    EACH (each, memory->regions)
        free_region(memory, each);
    EACH (each, memory->large)
        memory_free(allocator, each->memory);
    for (size_t i = 0; i < HOLE_CLASSES; i++)
        memory_free(allocator, memory->holes[i].items);
    memory_free(allocator, memory->large.items);
    memory_free(allocator, memory->free_blocks.items);
    memory_free(allocator, memory->regions.items);
    free_map(memory, memory->map);
    arena_free(&memory->slabs);
    pthread_mutex_destroy(&memory->lock);
}

/* Moves the descriptions of the regions' blocks to `map`, which has 2^bits places. */
static void replace_map(doc_heap *memory, block *map, unsigned bits)
{
    doc_heap old = {.map = memory->map, .map_shift = memory->map_shift, .map_mask = memory->map_mask};
    memory->map = map;
    memory->map_shift = 64 - bits;
    memory->map_mask = ((size_t)1 << bits) - 1;
    EACH (each, memory->regions)
        for (size_t i = 0; i < each->block_count; i++)
            *heap_block(memory, each->first_block + i * BLOCK_SIZE) =
                *heap_block(&old, each->first_block + i * BLOCK_SIZE);
    free_map(memory, old.map);
}

static bool make_room(doc_heap *memory, size_t more_blocks)
{
    size_t total = memory->block_count + more_blocks;
    if (!VECTOR_RESERVE(&memory->allocator, memory->regions, memory->regions.count + 1) ||
        !VECTOR_RESERVE(&memory->allocator, memory->free_blocks, total))
        return false;
    if (total * MAP_SPARSENESS <= memory->map_mask)
        return true;
    unsigned bits = 3;
    while (((size_t)1 << bits) <= total * MAP_SPARSENESS)
        bits++;
    block *map = memory_new(&memory->allocator, (size_t)1 << bits, sizeof *map);
    if (map)
        replace_map(memory, map, bits);
    return map != NULL;
}

static bool add_region(doc_heap *memory, size_t size, size_t alignment, size_t first_block, size_t block_count)
{
    char *start = make_room(memory, block_count) ? memory_aligned(&memory->allocator, size, alignment) : NULL;
    if (!start)
        return false;
    memory->regions.items[memory->regions.count++] = (region){start, start + first_block, size, block_count};
    memory->size += size;
    memory->block_count += block_count;
    for (size_t i = block_count; i-- > 0;) {
        char *base = start + first_block + i * BLOCK_SIZE;
        *heap_block(memory, base) = (block){.base = base};
        memory->free_blocks.items[memory->free_blocks.count++] = base;
    }
    return true;
}

block *heap_take_block(doc_heap *memory, block_use use)
{
    if (memory->free_blocks.count == 0) {
        size_t count = MIN(MAX(memory->block_count, 2), HUGE_REGION_BLOCKS);
        size_t size = count * BLOCK_SIZE;
        if (!add_region(memory, size, count == HUGE_REGION_BLOCKS ? size : BLOCK_SIZE, 0, count))
            return NULL;
    }
    block *saved = heap_block(memory, memory->free_blocks.items[--memory->free_blocks.count]);
    saved->use = use;
    unpoison(saved->base, BLOCK_SIZE);
    return saved;
}

block *heap_take_large_block(doc_heap *memory, size_t header, size_t size, size_t alignment)
{
    size_t start = align_up(header, alignment);
    size_t first_block = start > BLOCK_SIZE ? start - BLOCK_SIZE : 0;
    size_t total = MAX(start + size, first_block + BLOCK_SIZE);
    return add_region(memory, total, MAX(alignment, BLOCK_SIZE), first_block, 1)
               ? heap_take_block(memory, BLOCK_OBJECTS)
               : NULL;
}

void heap_release_block(doc_heap *memory, block *unused)
{
    *unused = (block){.base = unused->base};
    poison(unused->base, BLOCK_SIZE);
    memory->free_blocks.items[memory->free_blocks.count++] = unused->base;
}

static bool is_unused(const doc_heap *memory, const region *candidate)
{
    for (size_t i = 0; i < candidate->block_count; i++)
        if (heap_block(memory, candidate->first_block + i * BLOCK_SIZE)->use != BLOCK_FREE)
            return false;
    return true;
}

void heap_trim(doc_heap *memory)
{
    block *map = memory->free_blocks.count ? memory_new(&memory->allocator, memory->map_mask + 1, sizeof *map) : NULL;
    if (!map)
        return;
    size_t kept = 0;
    EACH (each, memory->regions) {
        if (is_unused(memory, each))
            free_region(memory, each);
        else
            memory->regions.items[kept++] = *each;
    }
    memory->regions.count = kept;
    replace_map(memory, map, 64 - memory->map_shift);
    kept = 0;
    EACH (base, memory->free_blocks)
        if (heap_block(memory, *base)->base)
            memory->free_blocks.items[kept++] = *base;
    memory->free_blocks.count = kept;
}
