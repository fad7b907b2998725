#include "object/heap/slab.h"

#include "object/heap/poison.h"

#include <assert.h>
#include <string.h>

enum {
    GRANULE = 1 << GRANULE_BITS,
    LARGEST_SHARED = BLOCK_SIZE / 4,
    ID_SIZE = sizeof(uint64_t)
};

/* Where a slab is to lie. */
typedef struct slab_site {
    heap_block *block; /* NULL if memory ran out */
    char *start, *end;
    bool is_whole_block;
} slab_site;

/* At most this much lies between the ids and the first object. */
static size_t padding_for(const slab_list *slabs)
{
    return slabs->alignment - ID_SIZE;
}

static size_t bytes_for(const slab_list *slabs, size_t count)
{
    return count * (slabs->stride + ID_SIZE) + padding_for(slabs);
}

/* Small slabs share a block, so that a document of few objects of many classes touches few pages. */
static slab_site take_part_of_block(doc_heap *heap, size_t size)
{
    free_span *shared = &heap->shared_block;
    if (size > (size_t)(shared->end - shared->next)) {
        const heap_block *block = heap_take_block(heap, BLOCK_OBJECTS);
        if (!block)
            return (slab_site){0};
        memset(block->base, 0, BLOCK_HEADER);
        *shared = (free_span){block->base + BLOCK_HEADER, block->base + BLOCK_SIZE};
    }
    char *start = shared->next;
    shared->next = (char *)align_up((uintptr_t)start + size, GRANULE);
    assert(shared->next <= shared->end);
    return (slab_site){heap_find_block(heap, start), start, shared->next, false};
}

static slab_site take_whole_block(doc_heap *heap, const slab_list *slabs)
{
    heap_block *block;
    if (bytes_for(slabs, 1) <= BLOCK_SIZE - BLOCK_HEADER)
        block = heap_take_block(heap, BLOCK_OBJECTS);
    else
        block = heap_take_large_block(heap, BLOCK_HEADER + ID_SIZE, slabs->stride, slabs->alignment);
    if (!block)
        return (slab_site){0};
    memset(block->base, 0, BLOCK_HEADER);
    return (slab_site){block, block->base + BLOCK_HEADER, block->base + BLOCK_SIZE, true};
}

static slab_site take_site(doc_heap *heap, const slab_list *slabs, size_t slot_count)
{
    size_t size = bytes_for(slabs, MIN(slot_count, BLOCK_SIZE));
    if (size <= LARGEST_SHARED)
        return take_part_of_block(heap, size);
    return take_whole_block(heap, slabs);
}

/* Makes the block lead to the slab. */
static void occupy_site(slab_site site, object_slab *slab)
{
    heap_block *block = site.block;
    if (site.is_whole_block)
        block->sole_slab = slab;
    block->slab_count++;
    object_slab **granules = (object_slab **)block->base;
    for (char *at = site.start; at < site.end; at = (char *)align_up((uintptr_t)at + 1, GRANULE)) {
        assert(!granules[(at - block->base) >> GRANULE_BITS]);
        granules[(at - block->base) >> GRANULE_BITS] = slab;
    }
}

static size_t capacity_of(const slab_list *slabs, slab_site site)
{
    size_t size = (size_t)(site.end - site.start);
    if (size < bytes_for(slabs, 1))
        return 1; /* a large object, which goes on past its block */
    return (size - padding_for(slabs)) / (slabs->stride + ID_SIZE);
}

static object_slab *add_slab(doc_heap *heap, slab_list *slabs, struct object_layout *layout, size_t wanted)
{
    if (!heap->spare_slabs)
        heap->spare_slabs = arena_new(&heap->slab_arena, 1, sizeof(object_slab));
    object_slab *slab = heap->spare_slabs;
    if (!slab)
        return NULL;
    slab_site site = take_site(heap, slabs, MAX(wanted, slabs->count));
    if (!site.block)
        return NULL;
    heap->spare_slabs = slab->next;
    occupy_site(site, slab);

    size_t capacity = capacity_of(slabs, site);
    assert(capacity > 0 && capacity <= UINT16_MAX);
    *slab = (object_slab){.objects = (char *)align_up((uintptr_t)site.start + capacity * ID_SIZE, slabs->alignment),
                          .ids = (uint64_t *)(void *)site.start,
                          .layout = layout,
                          .first_number = heap->number_limit,
                          .reciprocal = (uint32_t)(UINT32_MAX / slabs->stride + 1),
                          .stride = (uint32_t)slabs->stride,
                          .capacity = (uint16_t)capacity};
    assert(slab_of(slab_object(slab, capacity - 1)) == slab);
    assert(slab_slot(slab, slab_object(slab, capacity - 1)) == capacity - 1);
    heap->number_limit += capacity;
    if (slabs->last)
        slabs->last->next = slab;
    else
        slabs->first = slab;
    slabs->last = slab;
    return slab;
}

slab_run slab_take_run(doc_heap *heap, slab_list *slabs, struct object_layout *layout, size_t wanted, size_t expected)
{
    object_slab *slab = slabs->last;
    if (!slab || slab->used == slab->capacity)
        slab = add_slab(heap, slabs, layout, wanted + expected);
    if (!slab)
        return (slab_run){0};
    assert(slab->live <= slab->used && slab->used < slab->capacity);
    slab_run run = {slab, slab->used, MIN(wanted, (size_t)(slab->capacity - slab->used))};
    slab->used = (uint16_t)(slab->used + run.count);
    slab->live = (uint16_t)(slab->live + run.count);
    slabs->count += run.count;
    return run;
}

/* A slot that was freed before. The run has no slab if there is none. */
static slab_run take_hole(slab_list *slabs)
{
    object_slab *slab = slabs->first_with_hole;
    while (slab && slab->live == slab->used)
        slab = slab->next;
    slabs->first_with_hole = slab;
    if (!slab)
        return (slab_run){0};
    size_t slot = slab->next_free;
    while (slab->ids[slot])
        slot++;
    assert(slot < slab->used);
    slab->next_free = (uint16_t)(slot + 1);
    slab->live++;
    slabs->count++;
    unpoison(slab_object(slab, slot), slab->stride);
    return (slab_run){slab, slot, 1};
}

void *slab_take(doc_heap *heap, slab_list *slabs, struct object_layout *layout, uint64_t id)
{
    assert(id != 0);
    slab_run run = take_hole(slabs);
    if (!run.slab)
        run = slab_take_run(heap, slabs, layout, 1, 0);
    if (!run.slab)
        return NULL;
    run.slab->ids[run.first_slot] = id;
    return slab_object(run.slab, run.first_slot);
}

void slab_release(slab_list *slabs, void *object)
{
    object_slab *slab = slab_of(object);
    size_t slot = slab_slot(slab, object);
    assert(slab->ids[slot] != 0 && slab->live > 0);
    slab->ids[slot] = 0;
    if (slab->user_data)
        slab->user_data[slot] = NULL;
    if (slab->checkpoint && slab->checkpoint->states[slot]) {
        slab->checkpoint->states[slot] = 0;
        slab->checkpoint->count--;
    }
    slab->live--;
    slab->next_free = (uint16_t)MIN(slab->next_free, slot);
    slabs->count--;
    if (!slabs->first_with_hole || slab->first_number < slabs->first_with_hole->first_number)
        slabs->first_with_hole = slab;
    poison(object, slab->stride);
}

static void remove_slab(doc_heap *heap, object_slab *slab)
{
    heap_block *block = heap_find_block(heap, slab->ids);
    assert(block->use == BLOCK_OBJECTS && block->slab_count > 0);
    object_slab **granules = (object_slab **)block->base;
    for (size_t i = 0; i < GRANULES; i++)
        if (granules[i] == slab)
            granules[i] = NULL;
    block->slab_count--;
    if (block->slab_count == 0) {
        if (heap->shared_block.end == block->base + BLOCK_SIZE)
            heap->shared_block = (free_span){0};
        heap_release_block(heap, block);
    }
    memory_free(&heap->allocator, slab->user_data);
    memory_free(&heap->allocator, slab->checkpoint);
    slab->next = heap->spare_slabs;
    heap->spare_slabs = slab;
}

static inline size_t count_live(const slab_list *slabs)
{
    size_t count = 0;
    for (const object_slab *slab = slabs->first; slab; slab = slab->next)
        count += slab->live;
    return count;
}

void slab_sweep(doc_heap *heap, slab_list *slabs)
{
    assert(count_live(slabs) == slabs->count);
    slabs->last = NULL;
    object_slab **link = &slabs->first;
    while (*link) {
        object_slab *slab = *link;
        if (slab->live == 0) {
            *link = slab->next;
            remove_slab(heap, slab);
            continue;
        }
        slab->first_number = heap->number_limit;
        heap->number_limit += slab->capacity;
        slabs->last = slab;
        link = &slab->next;
    }
    slabs->first_with_hole = slabs->first;
}
