#include "object/heap/bytes.h"

#include "object/heap/poison.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE = 64,
    LINES = BLOCK_SIZE / LINE,
    MARK_LINES = LINES / 8 / LINE, /* a block starts with one bit for each of its lines */
    LARGEST_SMALL = BLOCK_SIZE / 8
};

static_assert(LINES == 1 << (HOLE_SIZES - 1), "there is a list of holes for every size");

static unsigned log2_floor(size_t value)
{
    return 63 - (unsigned)__builtin_clzll(value);
}

static void *take_large(doc_heap *heap, size_t size, size_t alignment)
{
    if (!VECTOR_RESERVE(&heap->allocator, heap->large, heap->large.count + 1))
        return NULL;
    char *start = memory_aligned(&heap->allocator, size, alignment);
    if (!start)
        return NULL;
    heap->large.items[heap->large.count++] = (large_bytes){start, size, false};
    heap->size += size;
    return start;
}

/* Replaces the span with one of at least `size` bytes that starts on a line. */
static bool refill(doc_heap *heap, free_span *span, size_t size)
{
    size_t lines = (size + LINE - 1) / LINE;
    for (size_t i = log2_floor(2 * lines - 1); i < HOLE_SIZES; i++) {
        if (heap->holes[i].count > 0) {
            *span = heap->holes[i].items[--heap->holes[i].count];
            unpoison(span->next, (size_t)(span->end - span->next));
            return true;
        }
    }
    const heap_block *block = heap_take_block(heap, BLOCK_BYTES);
    if (!block)
        return false;
    *span = (free_span){block->base + MARK_LINES * LINE, block->base + BLOCK_SIZE};
    return true;
}

static void *take_small(doc_heap *heap, free_span *span, size_t size, size_t alignment)
{
    if (!refill(heap, span, size + (alignment > LINE ? alignment : 0)))
        return NULL;
    char *start = (char *)align_up((uintptr_t)span->next, alignment);
    span->next = start + size;
    assert(span->next <= span->end);
    return start;
}

void *bytes_take_slowly(doc_heap *heap, free_span *span, size_t size, size_t alignment)
{
    assert(size > 0);
    void *start;
    pthread_mutex_lock(&heap->lock);
    if (size > LARGEST_SMALL || alignment > LARGEST_SMALL)
        start = take_large(heap, size, alignment);
    else
        start = take_small(heap, span, size, alignment);
    pthread_mutex_unlock(&heap->lock);
    return start;
}

static int by_address(const void *first, const void *second)
{
    uintptr_t a = (uintptr_t)((const large_bytes *)first)->start, b = (uintptr_t)((const large_bytes *)second)->start;
    return (a > b) - (a < b);
}

static int by_containing(const void *address, const void *item)
{
    const large_bytes *large = item;
    uintptr_t at = (uintptr_t)address, start = (uintptr_t)large->start;
    if (at < start)
        return -1;
    return at - start >= large->size;
}

void bytes_sort_large(doc_heap *heap)
{
    if (heap->large.count > 1)
        qsort(heap->large.items, heap->large.count, sizeof(large_bytes), by_address);
}

static large_bytes *large_around(const doc_heap *heap, const void *address)
{
    if (heap->large.count == 0)
        return NULL;
    return bsearch(address, heap->large.items, heap->large.count, sizeof(large_bytes), by_containing);
}

bool bytes_are_in_heap(const doc_heap *heap, const void *address)
{
    return bytes_are_in_block(heap, address) || large_around(heap, address);
}

void bytes_begin_marking(doc_heap *heap)
{
    for (size_t i = 0; i <= heap->map.mask; i++)
        if (heap->map.entries[i].use == BLOCK_BYTES)
            memset(heap->map.entries[i].base, 0, MARK_LINES * LINE);
    bytes_sort_large(heap);
}

void bytes_mark(doc_heap *heap, const void *start, size_t size)
{
    if (!bytes_are_in_block(heap, start)) {
        large_bytes *large = large_around(heap, start);
        if (large)
            large->is_marked = true;
        return;
    }
    uint8_t *marks = (uint8_t *)block_base(start);
    size_t offset = (size_t)((const uint8_t *)start - marks);
    for (size_t line = offset / LINE; line < LINES && line * LINE < offset + size; line++)
        marks[line / 8] |= (uint8_t)(1 << line % 8);
}

static void add_hole(doc_heap *heap, char *start, size_t lines)
{
    poison(start, lines * LINE);
    /* A hole that cannot be noted is found again by the next collection. */
    (void)VECTOR_PUSH(&heap->allocator, heap->holes[log2_floor(lines)], (free_span){start, start + lines * LINE});
}

static void sweep_block(doc_heap *heap, heap_block *block)
{
    const uint8_t *marks = (const uint8_t *)block->base;
    for (size_t line = MARK_LINES; line < LINES; line++) {
        size_t first = line;
        while (line < LINES && !(marks[line / 8] >> line % 8 & 1))
            line++;
        if (line - first == LINES - MARK_LINES)
            heap_release_block(heap, block);
        else if (line > first)
            add_hole(heap, block->base + first * LINE, line - first);
    }
}

static void sweep_large(doc_heap *heap)
{
    size_t kept = 0;
    EACH (large, heap->large) {
        if (large->is_marked) {
            heap->large.items[kept++] = (large_bytes){large->start, large->size, false};
        } else {
            assert(heap->size >= large->size);
            heap->size -= large->size;
            memory_free(&heap->allocator, large->start);
        }
    }
    heap->large.count = kept;
}

void bytes_sweep(doc_heap *heap)
{
    heap->bytes = (free_span){0};
    for (size_t i = 0; i < HOLE_SIZES; i++)
        heap->holes[i].count = 0;
    for (size_t i = 0; i <= heap->map.mask; i++)
        if (heap->map.entries[i].use == BLOCK_BYTES)
            sweep_block(heap, &heap->map.entries[i]);
    sweep_large(heap);
}
