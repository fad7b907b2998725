#include "object/heap/locator.h"

#include <assert.h>

enum {
    SPARSENESS = 4 /* an allocator leaves gaps between the regions that it aligns */
};

static void add_entry(const object_locator *locator, const heap_block *block)
{
    const object_slab *slab = block->sole_slab;
    size_t used_size = (size_t)slab->used * slab->stride;
    if (slab->objects + used_size > block->base + BLOCK_SIZE || slab->first_number > UINT32_MAX)
        return;
    assert(used_size <= UINT16_MAX && slab->ids == sole_slab_ids(block->base));
    *locator_entry_of(locator, block->base) = (locator_entry){.objects = (uintptr_t)slab->objects,
                                                              .layout = slab->layout,
                                                              .first_number = (uint32_t)slab->first_number,
                                                              .reciprocal = slab->reciprocal,
                                                              .used_size = (uint16_t)used_size,
                                                              .stride = (uint16_t)slab->stride,
                                                              .has_holes = slab->live < slab->used};
}

bool locator_make(object_locator *locator, const doc_heap *heap)
{
    size_t size = 1;
    while (size < SPARSENESS * heap->block_count)
        size *= 2;
    locator_entry *entries = memory_new(&heap->allocator, size, sizeof *entries + sizeof *locator->byte_blocks);
    if (!entries)
        return false;
    *locator = (object_locator){heap, entries, (uintptr_t *)(entries + size), size - 1};
    for (const heap_block *block = heap->map.entries; block <= heap->map.entries + heap->map.mask; block++) {
        uintptr_t base = (uintptr_t)block->base;
        if (block->sole_slab)
            add_entry(locator, block);
        else if (block->use == BLOCK_BYTES)
            locator->byte_blocks[base >> BLOCK_BITS & locator->mask] = base + BLOCK_SIZE - 1;
    }
    return true;
}

void locator_free(object_locator *locator)
{
    if (locator->entries)
        memory_free(&locator->heap->allocator, locator->entries);
    *locator = (object_locator){0};
}

void locator_renumber(const object_locator *locator, const object_slab *slab, uint32_t first_number)
{
    locator_entry *entry = locator_entry_of(locator, slab->objects);
    if (entry->objects != (uintptr_t)slab->objects)
        return;
    assert(entry->layout == slab->layout && !entry->is_renumbered);
    entry->first_number = first_number;
    entry->is_renumbered = true;
}

object_location locate_slowly(const doc_heap *heap, const void *address)
{
    size_t slot;
    const object_slab *slab = heap_find_slot(heap, address, &slot);
    if (!slab || slab->ids[slot] == 0)
        return (object_location){0};
    return (object_location){slab->layout, slab->first_number + slot, false};
}
