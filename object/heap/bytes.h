/* Strings and arrays. They are cut one after the other from a block and have no header. Collection marks the
 * lines of 64 bytes that are in use, and the runs of the others are cut up again. Nothing moves. */
#ifndef OBJECT_HEAP_BYTES_H
#define OBJECT_HEAP_BYTES_H

#include "object/heap/heap.h"

/* bytes_take, where `span` is too small. */
void *bytes_take_slowly(doc_heap *heap, free_span *span, size_t size, size_t alignment);

/* `size` is above 0. Threads that each have a `span` of their own may call it side by side. NULL when memory runs
 * out. */
static inline void *bytes_take(doc_heap *heap, free_span *span, size_t size, size_t alignment)
{
    uintptr_t start = align_up((uintptr_t)span->next, alignment);
    if (start > (uintptr_t)span->end || size > (uintptr_t)span->end - start)
        return bytes_take_slowly(heap, span, size, alignment);
    span->next = (char *)start + size;
    return (char *)start;
}

/* Whether an address is in one of the heap's blocks of strings and arrays, so not among the large ones. */
static inline bool bytes_are_in_block(const doc_heap *heap, const void *address)
{
    return heap_find_block(heap, address)->use == BLOCK_BYTES;
}

/* Prepares for bytes_are_in_heap, until the heap next grows. */
void bytes_sort_large(doc_heap *heap);

/* Whether an address is in any string or array of the heap. */
bool bytes_are_in_heap(const doc_heap *heap, const void *address);

/* A collection: begin, mark what is in use (addresses from elsewhere do no harm), sweep. */
void bytes_begin_marking(doc_heap *heap);
void bytes_mark(doc_heap *heap, const void *start, size_t size);
void bytes_sweep(doc_heap *heap);

#endif
