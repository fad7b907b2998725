#include "object/heap/bytes.h"

#include "object/heap/poison.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIECES_IN_BULK = 8, /* the fewest that a bulk allocation is made for, so that little of it stays unused */
    LINE = 64,
    LINES = BLOCK_SIZE / LINE,
    MARK_LINES = LINES / 8 / LINE /* a block starts with one bit for each of its lines */
};

static_assert(LINES == 1 << (HOLE_SIZES - 1), "there is a list of holes for every size");

static unsigned log2_floor(size_t value)
{
    return 63 - (unsigned)__builtin_clzll(value);
}

static void *take_large(doc_heap *heap, size_t size, size_t alignment)
{
    if (size == SIZE_MAX || !VECTOR_RESERVE(&heap->allocator, heap->large, heap->large.count + 1))
        return NULL;
    char *start = memory_aligned(&heap->allocator, size + 1, alignment);
    if (!start)
        return NULL;
    start[size] = '\0';
    heap->large.items[heap->large.count++] = (large_bytes){start, size, .is_for_hooks = heap->serves_hooks};
    heap->size += size;
    heap->hook_size += heap->serves_hooks ? size : 0;
    return start;
}

/* Cuts the piece from `*bulk`, or from a new allocation that takes its place. A small heap has none of those, since
 * what stays unused of one would be too great a part of it. */
static void *take_large_from_bulk(doc_heap *heap, bulk_allocation **bulk, size_t size, size_t alignment)
{
    size_t bulk_size = align_up(PIECES_IN_BULK * (size + alignment), HUGE_PAGE);
    if (size > 2 * (size_t)HUGE_PAGE || alignment > LARGEST_SMALL || heap->size < 2 * bulk_size)
        return take_large(heap, size, alignment);
    if (!VECTOR_RESERVE(&heap->allocator, heap->large, heap->large.count + 1))
        return NULL;
    if (!*bulk || align_up((*bulk)->used, alignment) + size >= (*bulk)->size) {
        *bulk = memory_aligned(&heap->allocator, bulk_size, HUGE_PAGE);
        if (!*bulk)
            return NULL;
        **bulk = (bulk_allocation){bulk_size, .used = sizeof **bulk};
        heap->size += bulk_size;
    }
    size_t offset = align_up((*bulk)->used, alignment);
    (*bulk)->used = offset + size + 1;
    (*bulk)->piece_count++;
    char *start = (char *)*bulk + offset;
    heap->large.items[heap->large.count++] = (large_bytes){start, size, .bulk = *bulk};
    return start;
}

/* Replaces the span with one of more than `size` bytes that starts on a line. */
static bool refill(doc_heap *heap, free_span *span, size_t size)
{
    size_t lines = (size + 1) / LINE + 1; /* the last line of a block lacks a byte */
    for (size_t i = log2_floor(2 * lines - 1); i < HOLE_SIZES && !heap->serves_hooks; i++) {
        if (heap->holes[i].count > 0) {
            *span = heap->holes[i].items[--heap->holes[i].count];
            unpoison(span->next, (size_t)(span->end - span->next));
            return true;
        }
    }
    heap_block *block = heap_take_block(heap, BLOCK_BYTES);
    if (!block)
        return false;
    block->is_for_hooks = heap->serves_hooks;
    heap->hook_size += heap->serves_hooks ? BLOCK_SIZE : 0;
    *span = (free_span){block->base + MARK_LINES * LINE, block->base + BLOCK_SIZE - 1};
    *span->end = '\0';
    return true;
}

static void *take_large_locked(doc_heap *heap, size_t size, size_t alignment)
{
    pthread_mutex_lock(&heap->lock);
    void *start = take_large(heap, size, alignment);
    pthread_mutex_unlock(&heap->lock);
    return start;
}

static bool refill_locked(doc_heap *heap, free_span *span, size_t size)
{
    pthread_mutex_lock(&heap->lock);
    bool ok = refill(heap, span, size);
    pthread_mutex_unlock(&heap->lock);
    assert(!ok || size < (size_t)(span->end - span->next));
    return ok;
}

char *bytes_take_string_slowly(doc_heap *heap, free_span *span, size_t size)
{
    assert(size > 0);
    if (size > LARGEST_SMALL)
        return take_large_locked(heap, size, 1);
    return refill_locked(heap, span, size) ? bytes_take_string(heap, span, size) : NULL;
}

void *bytes_take_array_slowly(doc_heap *heap, free_span *span, size_t size, size_t alignment)
{
    assert(size > 0);
    if (size > LARGEST_SMALL || alignment > LARGEST_SMALL)
        return take_large_locked(heap, size, alignment);
    if (!refill_locked(heap, span, MAX(sizeof(array_seal), alignment) + size))
        return NULL;
    return bytes_take_array(heap, span, size, alignment);
}

void bytes_give_back_string(doc_heap *heap, free_span *span, char *text, size_t size)
{
    if (span->next == text + size + 1) {
        span->next = text;
        return;
    }
    pthread_mutex_lock(&heap->lock);
    large_bytes *last = &heap->large.items[--heap->large.count], *large = last;
    while (large->start != text) /* the other thread may have taken some since */
        large--;
    assert(large >= heap->large.items + heap->sorted_large_count && !large->is_for_hooks);
    heap_release_large(heap, large);
    *large = *last;
    pthread_mutex_unlock(&heap->lock);
}

void *bytes_take_large_in_bulk(doc_heap *heap, bulk_allocation **bulk, size_t size, size_t alignment)
{
    pthread_mutex_lock(&heap->lock);
    char *start = take_large_from_bulk(heap, bulk, size, alignment);
    pthread_mutex_unlock(&heap->lock);
    if (start)
        start[size] = '\0'; /* without the lock, since it may have to wait for a huge page */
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
    if (heap->sorted_large_count < heap->large.count)
        qsort(heap->large.items, heap->large.count, sizeof(large_bytes), by_address);
    heap->sorted_large_count = heap->large.count;
}

large_bytes *bytes_large_around(const doc_heap *heap, const void *address)
{
    if (heap->large.count == 0)
        return NULL;
    large_bytes *all = heap->large.items;
    large_bytes *found = bsearch(address, all, heap->sorted_large_count, sizeof *all, by_containing);
    for (size_t i = heap->large.count; !found && i-- > heap->sorted_large_count;)
        if (by_containing(address, &all[i]) == 0)
            found = &all[i];
    return found;
}

bool bytes_are_in_heap(const doc_heap *heap, const void *address)
{
    return bytes_are_in_block(heap, address) || bytes_large_around(heap, address);
}

/* Mostly the address is the array's start, but a program may have stepped over some items. While a collection marks,
 * a seal has either of two factors. */
static inline heap_piece sealed_around(const char *address, uint64_t factor, uint64_t other_factor)
{
    size_t farthest = MIN((uintptr_t)address % BLOCK_SIZE, LARGEST_SMALL);
    for (size_t back = 0; back < farthest; back++) {
        uint64_t size = MIN(bytes_sealed_size(address - back, factor), bytes_sealed_size(address - back, other_factor));
        if (size <= LARGEST_SMALL)
            return back < size ? (heap_piece){address - back, (size_t)size} : (heap_piece){0};
    }
    return (heap_piece){0};
}

heap_piece bytes_array_around(const doc_heap *heap, const void *address)
{
    if (bytes_are_in_block(heap, address))
        return sealed_around(address, heap->seal_factor, heap->seal_factor);
    const large_bytes *large = bytes_large_around(heap, address);
    return large ? (heap_piece){large->start, large->size} : (heap_piece){0};
}

void bytes_begin_marking(doc_heap *heap)
{
    for (size_t i = 0; i <= heap->map.mask; i++)
        if (heap->map.entries[i].use == BLOCK_BYTES)
            memset(heap->map.entries[i].base, 0, MARK_LINES * LINE);
    bytes_sort_large(heap);
}

static void mark_large(doc_heap *heap, const void *address)
{
    large_bytes *large = bytes_large_around(heap, address);
    if (large)
        __atomic_store_n(&large->is_marked, true, __ATOMIC_RELAXED);
}

static inline void write_marks(const pending_marks *pending)
{
    if (pending->word && pending->bits & ~__atomic_load_n(pending->word, __ATOMIC_RELAXED))
        __atomic_fetch_or(pending->word, pending->bits, __ATOMIC_RELAXED);
}

void bytes_marker_end(bytes_marker *marker)
{
    write_marks(&marker->of_strings);
    write_marks(&marker->of_arrays);
}

static inline void mark_lines(pending_marks *pending, const void *start, size_t size)
{
    uint64_t *words = (uint64_t *)(void *)block_base(start);
    size_t offset = (uintptr_t)start % BLOCK_SIZE;
    size_t first = offset / LINE, last = (offset + MIN(size, BLOCK_SIZE - offset) - 1) / LINE;
    for (; first <= last; first = align_up(first + 1, 64)) {
        if (pending->word != &words[first / 64]) {
            write_marks(pending);
            *pending = (pending_marks){&words[first / 64], 0};
        }
        pending->bits |= UINT64_MAX >> (63 - MIN(last - first, 63)) << first % 64;
    }
}

void bytes_mark_string(bytes_marker *marker, const char *text)
{
    if (bytes_are_in_block(marker->heap, text))
        mark_lines(&marker->of_strings, text, strlen(text) + 2); /* with its own zero and the heap's */
    else
        mark_large(marker->heap, text);
}

static uint64_t next_seal_factor(const doc_heap *heap)
{
    return heap->seal_factor * FIRST_SEAL_FACTOR;
}

/* For the usual case: an array starts at `items`, and its seal is aligned, so that threads can share it. */
static inline __attribute__((no_sanitize("address"))) bool mark_aligned_array(bytes_marker *marker, uintptr_t items)
{
    if (items % sizeof(array_seal) != 0 || items % BLOCK_SIZE == 0)
        return false;
    uint64_t *seal = (uint64_t *)items - 1;
    uint64_t sealed = __atomic_load_n(seal, __ATOMIC_RELAXED), renewed = items * next_seal_factor(marker->heap);
    uint64_t size = sealed ^ items * marker->heap->seal_factor;
    if (size > LARGEST_SMALL)
        return (sealed ^ renewed) <= LARGEST_SMALL; /* it is marked already */
    __atomic_store_n(seal, renewed ^ size, __ATOMIC_RELAXED);
    mark_lines(&marker->of_arrays, seal, sizeof *seal + size + 1);
    return true;
}

static void mark_any_array(bytes_marker *marker, const void *items, size_t size)
{
    const doc_heap *heap = marker->heap;
    heap_piece array = sealed_around(items, heap->seal_factor, next_seal_factor(heap));
    if (!array.start) {
        mark_lines(&marker->of_arrays, items, MIN(size, BLOCK_SIZE) + 2); /* the items may be a string's characters */
        return;
    }
    array_seal *seal = (array_seal *)(uintptr_t)array.start - 1;
    *seal = (uintptr_t)array.start * next_seal_factor(heap) ^ array.size;
    mark_lines(&marker->of_arrays, seal, sizeof *seal + array.size + 1);
}

/* It renews the seal, so that those of the arrays that go mean nothing any more. */
bool bytes_mark_array(bytes_marker *marker, const void *items, size_t size)
{
    if (!bytes_are_in_block(marker->heap, items)) {
        mark_large(marker->heap, items);
        return true;
    }
    if (mark_aligned_array(marker, (uintptr_t)items))
        return true;
    if (marker->is_alone)
        mark_any_array(marker, items, size);
    return marker->is_alone;
}

static void add_hole(doc_heap *heap, char *start, size_t lines)
{
    char *end = MIN(start + lines * LINE, block_base(start) + BLOCK_SIZE - 1);
    poison(start, (size_t)(end - start));
    /* A hole that cannot be noted is found again by the next collection. */
    (void)VECTOR_PUSH(&heap->allocator, heap->holes[log2_floor(lines)], (free_span){start, end});
}

/* The first line from `line` on that is marked, or that is not; else LINES. */
static size_t next_line(const uint64_t *marks, size_t line, bool is_marked)
{
    for (; line < LINES; line = align_up(line + 1, 64)) {
        uint64_t bits = (is_marked ? marks[line / 64] : ~marks[line / 64]) >> line % 64;
        if (bits)
            return line + (size_t)__builtin_ctzll(bits);
    }
    return LINES;
}

static void sweep_block(doc_heap *heap, heap_block *block)
{
    const uint64_t *marks = (const uint64_t *)(const void *)block->base;
    block->is_for_hooks = false; /* its holes will serve anyone */
    for (size_t first = next_line(marks, MARK_LINES, false); first < LINES;) {
        size_t end = next_line(marks, first, true);
        if (end - first == LINES - MARK_LINES)
            heap_release_block(heap, block);
        else
            add_hole(heap, block->base + first * LINE, end - first);
        first = next_line(marks, end, false);
    }
}

static void sweep_large(doc_heap *heap)
{
    size_t kept = 0;
    EACH (large, heap->large) {
        if (large->is_marked)
            heap->large.items[kept++] = (large_bytes){large->start, large->size, .bulk = large->bulk};
        else
            heap_release_large(heap, large);
    }
    heap->large.count = heap->sorted_large_count = kept;
}

void bytes_sweep(doc_heap *heap)
{
    heap->bytes = heap->other_bytes = (free_span){0};
    heap->hook_size = heap->held_hook_size = 0;
    heap->seal_factor = next_seal_factor(heap);
    for (size_t i = 0; i < HOLE_SIZES; i++)
        heap->holes[i].count = 0;
    for (size_t i = 0; i <= heap->map.mask; i++)
        if (heap->map.entries[i].use == BLOCK_BYTES)
            sweep_block(heap, &heap->map.entries[i]);
    sweep_large(heap);
}
