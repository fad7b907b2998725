#include "object/heap/locator.h"

enum {
    SPARSENESS = 4 /* an allocator leaves gaps between the regions that it aligns */
};

bool locator_make(locator *finder, const doc_heap *memory)
{
    size_t size = 1;
    while (size < SPARSENESS * memory->block_count)
        size *= 2;
    *finder = (locator){memory, memory_new(&memory->allocator, size, sizeof(locator_entry)), size - 1};
    for (const block *each = memory->map; finder->entries && each <= memory->map + memory->map_mask; each++) {
        const object_slab *home = each->sole;
        size_t used = home ? (size_t)home->used * home->stride : 0;
        if (home && home->objects + used <= each->base + BLOCK_SIZE && home->first <= UINT32_MAX)
            *locator_entry_of(finder, each->base) =
                (locator_entry){(uintptr_t)home->objects, home->kind,     (uint32_t)home->first,
                                home->reciprocal,         (uint16_t)used, (uint16_t)home->stride,
                                home->live < home->used,  false};
    }
    return finder->entries != NULL;
}

void locator_place(const locator *finder, const object_slab *home, uint32_t place)
{
    locator_entry *entry = locator_entry_of(finder, home->objects);
    if (entry->objects == (uintptr_t)home->objects) {
        entry->first = place;
        entry->is_placed = true;
    }
}

located locate_slowly(const doc_heap *memory, const void *address)
{
    size_t slot;
    const object_slab *home = heap_locate(memory, address, &slot);
    return home && home->ids[slot] ? (located){home->kind, home->first + slot, false} : (located){0};
}
