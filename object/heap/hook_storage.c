#include "object/heap/hook_storage.h"

#include "object/heap/bytes.h"

#include <string.h>

enum {
    LEAST_WORTH_SWEEPING = 2 * BLOCK_SIZE,
    HEAP_SHARE = 8 /* garbage may grow to so much less than the heap */
};

void hook_storage_switch(doc_heap *heap)
{
    free_span span = heap->bytes;
    heap->bytes = heap->other_bytes;
    heap->other_bytes = span;
    heap->serves_hooks = !heap->serves_hooks;
}

bool hook_storage_wants_sweep(const doc_heap *heap)
{
    return heap->hook_size - heap->held_hook_size > MAX(LEAST_WORTH_SWEEPING, heap->size / HEAP_SHARE);
}

void hook_storage_hold(doc_heap *heap, const void *address)
{
    heap_block *block = heap_find_block(heap, address);
    if (block->use == BLOCK_BYTES) {
        block->is_held = block->is_for_hooks;
        return;
    }
    large_bytes *large = bytes_large_around(heap, address);
    if (large)
        large->is_marked = large->is_for_hooks;
}

static void sweep_blocks(doc_heap *heap)
{
    for (heap_block *block = heap->map.entries; block <= heap->map.entries + heap->map.mask; block++) {
        if (block->is_for_hooks && !block->is_held) {
            memset(block->base, 0, BLOCK_SIZE); /* its seals would still count */
            heap_release_block(heap, block);
            heap->hook_size -= BLOCK_SIZE;
        }
        block->is_held = false;
    }
}

static void sweep_large_pieces(doc_heap *heap)
{
    bytes_sort_large(heap);
    size_t kept = 0;
    EACH (large, heap->large) {
        if (large->is_for_hooks && !large->is_marked) {
            heap->hook_size -= large->size;
            heap_release_large(heap, large);
            continue;
        }
        large->is_marked = false;
        heap->large.items[kept++] = *large;
    }
    heap->large.count = heap->sorted_large_count = kept;
}

void hook_storage_sweep(doc_heap *heap)
{
    heap->other_bytes = (free_span){0};
    sweep_blocks(heap);
    sweep_large_pieces(heap);
    heap->held_hook_size = heap->hook_size;
}
