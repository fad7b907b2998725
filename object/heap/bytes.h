/* Strings and arrays. They are cut one after the other from a block. Collection marks the lines of 64 bytes that are
 * in use, and the runs of the others are cut up again. Nothing moves.
 *
 * A program can write anything into its fields, so the heap knows for itself where each piece ends. An array in a block
 * follows its *seal*: its size, mixed with its address and with a factor that each collection changes. A string, an
 * array of bytes, a large piece and a block are each followed by a zero of the heap's own. */
#ifndef OBJECT_HEAP_BYTES_H
#define OBJECT_HEAP_BYTES_H

#include "object/heap/heap.h"

typedef uint64_t array_seal __attribute__((aligned(1), may_alias));

enum {
    LARGEST_SMALL = BLOCK_SIZE / 8 /* a larger piece lies outside the blocks */
};

/* Both as below, where `span` is too small or the piece too large. */
char *bytes_take_string_slowly(doc_heap *heap, free_span *span, size_t size);
void *bytes_take_array_slowly(doc_heap *heap, free_span *span, size_t size, size_t alignment);

/* For one of many pieces above LARGEST_SMALL that are made together, and are likely to go together. Each thread has a
 * `*bulk` of its own, which starts as NULL and lasts until the next collection. NULL when memory runs out. */
void *bytes_take_large_in_bulk(doc_heap *heap, bulk_allocation **bulk, size_t size, size_t alignment);

/* For these two, `size` is above 0. Threads that each have a `span` of their own may call them side by side. NULL when
 * memory runs out. */

static inline char *bytes_take_string(doc_heap *heap, free_span *span, size_t size)
{
    char *start = span->next;
    if (size >= (uintptr_t)span->end - (uintptr_t)start)
        return bytes_take_string_slowly(heap, span, size);
    span->next = start + size + 1;
    start[size] = '\0';
    return start;
}

static inline void *bytes_take_array(doc_heap *heap, free_span *span, size_t size, size_t alignment)
{
    uintptr_t start = align_up((uintptr_t)span->next + sizeof(array_seal), alignment);
    if (size > LARGEST_SMALL || start + size >= (uintptr_t)span->end)
        return bytes_take_array_slowly(heap, span, size, alignment);
    char *items = (char *)start;
    span->next = items + size + (alignment == 1);
    items[size] = '\0';
    ((array_seal *)start)[-1] = start * heap->seal_factor ^ size;
    return items;
}

/* Undoes the last bytes_take_string from that span. */
void bytes_give_back_string(doc_heap *heap, free_span *span, char *text, size_t size);

/* For any address in a block of strings and arrays: the size of the array that starts there, or else a number above
 * LARGEST_SMALL. It may look at free memory. */
static inline __attribute__((no_sanitize("address"))) uint64_t bytes_sealed_size(const void *items, uint64_t factor)
{
    if ((uintptr_t)items % BLOCK_SIZE < sizeof(array_seal))
        return UINT64_MAX;
    return ((const array_seal *)items)[-1] ^ (uintptr_t)items * factor;
}

/* Whether an address is in one of the heap's blocks of strings and arrays, so not among the large ones. */
static inline bool bytes_are_in_block(const doc_heap *heap, const void *address)
{
    return heap_find_block(heap, address)->use == BLOCK_BYTES;
}

/* Makes the next two quick, for the large pieces that there are so far. */
void bytes_sort_large(doc_heap *heap);

/* The large piece that has the byte at an address, or NULL. */
large_bytes *bytes_large_around(const doc_heap *heap, const void *address);

/* Whether an address is in a block of strings and arrays, or in a large one. A string that starts there also ends. */
bool bytes_are_in_heap(const doc_heap *heap, const void *address);

typedef struct heap_piece {
    const char *start; /* NULL if there is none */
    size_t size;
} heap_piece;

/* The array or the large string that has the byte at an address, which may be any. */
heap_piece bytes_array_around(const doc_heap *heap, const void *address);

/* Marks that are not yet in their word of a block. Neighbours mostly share one, which threads have to write atomically.
 */
typedef struct pending_marks {
    uint64_t *word;
    uint64_t bits;
} pending_marks;

/* Each thread that marks has one. Start it with `heap` and `is_alone`. */
typedef struct bytes_marker {
    doc_heap *heap;
    bool is_alone; /* no other thread is marking */
    pending_marks of_strings, of_arrays;
} bytes_marker;

/* A collection: begin, mark what is in use (addresses from elsewhere do no harm), end each marker, sweep. */
void bytes_begin_marking(doc_heap *heap);
void bytes_mark_string(bytes_marker *marker, const char *text);
bool bytes_mark_array(bytes_marker *marker, const void *items, size_t size); /* false if it takes one that is alone */
void bytes_marker_end(bytes_marker *marker);
void bytes_sweep(doc_heap *heap);

#endif
