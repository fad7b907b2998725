#include "object/heap/heap.h"

#include "base/task_queue.h"
#include "object/heap/poison.h"

#include <assert.h>

enum {
    HUGE_REGION_BLOCKS = HUGE_PAGE / BLOCK_SIZE,
    SMALLEST_PAGE = 4096,
    MAP_SPARSENESS = 3 /* entries for each block */
};

/* Lets a heap without blocks be searched like any other. */
static const heap_block no_blocks[2];

void heap_init(doc_heap *heap, const sheaf_allocator *allocator)
{
    *heap = (doc_heap){.allocator = *allocator, .map = {(heap_block *)no_blocks, .shift = 63, .mask = 1}};
    heap->seal_factor = FIRST_SEAL_FACTOR;
    heap->slab_arena.allocator = *allocator;
    pthread_mutex_init(&heap->lock, NULL);
}

static void free_region(doc_heap *heap, const heap_region *region)
{
    assert(heap->size >= region->size && heap->block_count >= region->block_count);
    unpoison(region->start, region->size);
    memory_free(&heap->allocator, region->start);
    heap->size -= region->size;
    heap->block_count -= region->block_count;
}

void heap_release_large(doc_heap *heap, const large_bytes *large)
{
    bulk_allocation *bulk = large->bulk;
    if (bulk && --bulk->piece_count > 0)
        return;
    size_t size = bulk ? bulk->size : large->size;
    assert(heap->size >= size);
    heap->size -= size;
    memory_free(&heap->allocator, bulk ? (void *)bulk : large->start);
}

static void free_map(doc_heap *heap)
{
    if (heap->map.entries != no_blocks)
        memory_free(&heap->allocator, heap->map.entries);
}

void heap_free(doc_heap *heap)
{
    const sheaf_allocator *allocator = &heap->allocator;
    EACH (region, heap->regions)
        free_region(heap, region);
    assert(heap->block_count == 0);
    EACH (large, heap->large)
        heap_release_large(heap, large);
    for (size_t i = 0; i < HOLE_SIZES; i++)
        memory_free(allocator, heap->holes[i].items);
    memory_free(allocator, heap->large.items);
    memory_free(allocator, heap->free_blocks.items);
    memory_free(allocator, heap->regions.items);
    free_map(heap);
    arena_free(&heap->slab_arena);
    pthread_mutex_destroy(&heap->lock);
}

/* An empty map of 2^bits entries. */
static bool make_map(const doc_heap *heap, unsigned bits, block_map *map)
{
    size_t size = (size_t)1 << bits;
    *map = (block_map){memory_new(&heap->allocator, size, sizeof *map->entries), 64 - bits, size - 1};
    return map->entries != NULL;
}

/* Fills an empty map with the blocks of the heap's regions, and puts it in the place of the heap's. */
static void replace_map(doc_heap *heap, block_map map)
{
    assert(heap->block_count <= map.mask);
    EACH (region, heap->regions) {
        for (size_t i = 0; i < region->block_count; i++) {
            const char *base = region->first_block + i * BLOCK_SIZE;
            *block_map_find(&map, base) = *heap_find_block(heap, base);
        }
    }
    free_map(heap);
    heap->map = map;
}

/* Makes room for one more region in the heap's lists and its map. */
static bool reserve_region(doc_heap *heap, size_t block_count)
{
    size_t total = heap->block_count + block_count;
    if (!VECTOR_RESERVE(&heap->allocator, heap->regions, heap->regions.count + 1))
        return false;
    if (!VECTOR_RESERVE(&heap->allocator, heap->free_blocks, total))
        return false;
    if (total * MAP_SPARSENESS <= heap->map.mask)
        return true;
    unsigned bits = 3;
    while (((size_t)1 << bits) <= total * MAP_SPARSENESS)
        bits++;
    block_map map;
    if (!make_map(heap, bits, &map))
        return false;
    replace_map(heap, map);
    return true;
}

static bool add_region(doc_heap *heap, size_t size, size_t alignment, size_t first_block_offset, size_t block_count)
{
    if (!reserve_region(heap, block_count))
        return false;
    char *start = memory_aligned(&heap->allocator, size, alignment);
    if (!start)
        return false;
    char *first_block = start + first_block_offset;
    assert(first_block == block_base(first_block));
    heap->regions.items[heap->regions.count++] = (heap_region){start, first_block, size, block_count};
    heap->size += size;
    heap->block_count += block_count;
    /* Backwards, so that the blocks are taken in the order of their addresses. */
    for (size_t i = block_count; i-- > 0;) {
        char *base = first_block + i * BLOCK_SIZE;
        *heap_find_block(heap, base) = (heap_block){.base = base};
        heap->free_blocks.items[heap->free_blocks.count++] = base;
    }
    return true;
}

typedef struct page_touching {
    task_queue tasks; /* each is one region */
    const heap_region *regions;
} page_touching;

static void touch_pages(task_queue *tasks, bool is_caller)
{
    size_t index;
    while (task_queue_next(tasks, is_caller, &index)) {
        const heap_region *region = &((page_touching *)tasks)->regions[index];
        for (size_t offset = 0; offset < region->size; offset += SMALLEST_PAGE)
            region->start[offset] = 0;
    }
}

void heap_reserve_on_two_threads(doc_heap *heap, size_t size)
{
    size_t first = heap->regions.count;
    while (size >= HUGE_PAGE && add_region(heap, HUGE_PAGE, HUGE_PAGE, 0, HUGE_REGION_BLOCKS))
        size -= HUGE_PAGE;
    size_t count = heap->regions.count - first;
    if (count == 0)
        return;
    page_touching touching = {{count, &(progress_reporter){0}, .work = touch_pages}, heap->regions.items + first};
    task_queue_run(&touching.tasks, count > 1, NULL);
}

heap_block *heap_take_block(doc_heap *heap, block_use use)
{
    assert(use != BLOCK_FREE);
    if (heap->free_blocks.count == 0) {
        size_t count = MIN(MAX(heap->block_count, 2), HUGE_REGION_BLOCKS);
        size_t size = count * BLOCK_SIZE;
        if (!add_region(heap, size, count == HUGE_REGION_BLOCKS ? size : BLOCK_SIZE, 0, count))
            return NULL;
    }
    heap_block *block = heap_find_block(heap, heap->free_blocks.items[--heap->free_blocks.count]);
    assert(block->base && block->use == BLOCK_FREE);
    block->use = use;
    unpoison(block->base, BLOCK_SIZE);
    return block;
}

heap_block *heap_take_large_block(doc_heap *heap, size_t header, size_t size, size_t alignment)
{
    size_t object_offset = align_up(header, alignment);
    size_t block_offset = object_offset > BLOCK_SIZE ? object_offset - BLOCK_SIZE : 0;
    size_t total = MAX(object_offset + size, block_offset + BLOCK_SIZE);
    if (!add_region(heap, total, MAX(alignment, BLOCK_SIZE), block_offset, 1))
        return NULL;
    return heap_take_block(heap, BLOCK_OBJECTS); /* the one that was added last */
}

void heap_release_block(doc_heap *heap, heap_block *block)
{
    assert(block->use != BLOCK_FREE && block->slab_count == 0);
    assert(heap->free_blocks.count < heap->block_count);
    *block = (heap_block){.base = block->base};
    poison(block->base, BLOCK_SIZE);
    heap->free_blocks.items[heap->free_blocks.count++] = block->base;
}

static bool is_unused(const doc_heap *heap, const heap_region *region)
{
    for (size_t i = 0; i < region->block_count; i++)
        if (heap_find_block(heap, region->first_block + i * BLOCK_SIZE)->use != BLOCK_FREE)
            return false;
    return true;
}

static void free_unused_regions(doc_heap *heap)
{
    size_t kept = 0;
    EACH (region, heap->regions) {
        if (is_unused(heap, region))
            free_region(heap, region);
        else
            heap->regions.items[kept++] = *region;
    }
    heap->regions.count = kept;
}

static void forget_unmapped_free_blocks(doc_heap *heap)
{
    size_t kept = 0;
    EACH (base, heap->free_blocks)
        if (heap_find_block(heap, *base)->base)
            heap->free_blocks.items[kept++] = *base;
    heap->free_blocks.count = kept;
}

void heap_trim(doc_heap *heap)
{
    if (heap->free_blocks.count == 0)
        return;
    /* Entries cannot be taken out of the map, so without memory for a new one the regions stay. */
    block_map map;
    if (!make_map(heap, 64 - heap->map.shift, &map))
        return;
    free_unused_regions(heap);
    replace_map(heap, map);
    forget_unmapped_free_blocks(heap);
    assert(heap->free_blocks.count <= heap->block_count);
}
