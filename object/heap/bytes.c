#include "object/heap/bytes.h"

#include "object/heap/poison.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE = 64,
    LINES = BLOCK_SIZE / LINE,
    MARK_LINES = LINES / 8 / LINE, /* a block starts with one bit for each of its lines */
    LARGEST_SMALL = BLOCK_SIZE / 8
};

static unsigned log2_floor(size_t value)
{
    return 63 - (unsigned)__builtin_clzll(value);
}

static void *take_large(doc_heap *memory, size_t size, size_t alignment)
{
    char *saved = VECTOR_RESERVE(&memory->allocator, memory->large, memory->large.count + 1)
                      ? memory_aligned(&memory->allocator, size, alignment)
                      : NULL;
    if (saved) {
        memory->large.items[memory->large.count++] = (large_bytes){saved, size, false};
        memory->size += size;
    }
    return saved;
}

static bool refill(doc_heap *memory, span *room, size_t size)
{
    size_t lines = (size + LINE - 1) / LINE;
    for (size_t i = log2_floor(2 * lines - 1); i < HOLE_CLASSES; i++) {
        if (memory->holes[i].count > 0) {
            *room = memory->holes[i].items[--memory->holes[i].count];
            unpoison(room->next, (size_t)(room->end - room->next));
            return true;
        }
    }
    const block *fresh = heap_take_block(memory, BLOCK_BYTES);
    if (fresh)
        *room = (span){fresh->base + MARK_LINES * LINE, fresh->base + BLOCK_SIZE};
    return fresh != NULL;
}

void *bytes_take_slowly(doc_heap *memory, span *room, size_t size, size_t alignment)
{
    pthread_mutex_lock(&memory->lock);
    void *saved = NULL;
    if (size > LARGEST_SMALL || alignment > LARGEST_SMALL)
        saved = take_large(memory, size, alignment);
    else if (refill(memory, room, size + (alignment > LINE ? alignment : 0)))
        saved = bytes_take(memory, room, size, alignment);
    pthread_mutex_unlock(&memory->lock);
    return saved;
}

static int by_address(const void *first, const void *second)
{
    uintptr_t a = (uintptr_t)((const large_bytes *)first)->memory, b = (uintptr_t)((const large_bytes *)second)->memory;
    return (a > b) - (a < b);
}

static int by_containing(const void *address, const void *item)
{
    const large_bytes *large = item;
    uintptr_t at = (uintptr_t)address, start = (uintptr_t)large->memory;
    return at < start ? -1 : at - start >= large->size;
}

void bytes_sort_large(doc_heap *memory)
{
    if (memory->large.count > 1)
        qsort(memory->large.items, memory->large.count, sizeof(large_bytes), by_address);
}

static large_bytes *large_around(const doc_heap *memory, const void *address)
{
    size_t count = memory->large.count;
    return count ? bsearch(address, memory->large.items, count, sizeof(large_bytes), by_containing) : NULL;
}

bool bytes_are_own(const doc_heap *memory, const void *address)
{
    return bytes_are_small_own(memory, address) || large_around(memory, address);
}

void bytes_begin_marking(doc_heap *memory)
{
    for (const block *each = memory->map; each <= memory->map + memory->map_mask; each++)
        if (each->use == BLOCK_BYTES)
            memset(each->base, 0, MARK_LINES * LINE);
    bytes_sort_large(memory);
}

void bytes_mark(doc_heap *memory, const void *start, size_t size)
{
    if (bytes_are_small_own(memory, start)) {
        uint8_t *marks = (uint8_t *)block_base(start);
        size_t offset = (size_t)((const uint8_t *)start - marks);
        for (size_t line = offset / LINE; line < LINES && line * LINE < offset + size; line++)
            marks[line / 8] |= (uint8_t)(1 << line % 8);
    } else {
        large_bytes *large = large_around(memory, start);
        if (large)
            large->marked = true;
    }
}

static void sweep_block(doc_heap *memory, block *swept)
{
    const uint8_t *marks = (const uint8_t *)swept->base;
    for (size_t line = MARK_LINES; line < LINES; line++) {
        size_t first = line;
        while (line < LINES && !(marks[line / 8] >> line % 8 & 1))
            line++;
        if (line - first == LINES - MARK_LINES) {
            heap_release_block(memory, swept);
        } else if (line > first) {
            span hole = {swept->base + first * LINE, swept->base + line * LINE};
            poison(hole.next, (line - first) * LINE);
            /* A hole that cannot be noted is found again by the next collection. */
            (void)VECTOR_PUSH(&memory->allocator, memory->holes[log2_floor(line - first)], hole);
        }
    }
}

void bytes_sweep(doc_heap *memory)
{
    memory->bytes = (span){0};
    for (size_t i = 0; i < HOLE_CLASSES; i++)
        memory->holes[i].count = 0;
    for (block *each = memory->map; each <= memory->map + memory->map_mask; each++)
        if (each->use == BLOCK_BYTES)
            sweep_block(memory, each);
    size_t kept = 0;
    EACH (large, memory->large) {
        if (large->marked) {
            memory->large.items[kept++] = (large_bytes){large->memory, large->size, false};
        } else {
            memory->size -= large->size;
            memory_free(&memory->allocator, large->memory);
        }
    }
    memory->large.count = kept;
}
