/* Strings and arrays. They are cut one after the other from a block and have no header. Collection marks the
 * lines of 64 bytes that are in use, and the runs of the others are cut up again. Nothing moves. */
#ifndef OBJECT_HEAP_BYTES_H
#define OBJECT_HEAP_BYTES_H

#include "object/heap/heap.h"

void *bytes_take_slowly(doc_heap *memory, span *room, size_t size, size_t alignment);

/* `size` is above 0. Threads that each have a `room` of their own may call it side by side. */
static inline void *bytes_take(doc_heap *memory, span *room, size_t size, size_t alignment)
{
    uintptr_t start = align_up((uintptr_t)room->next, alignment);
    if (start > (uintptr_t)room->end || size > (uintptr_t)room->end - start)
        return bytes_take_slowly(memory, room, size, alignment);
    room->next = (char *)start + size;
    return (char *)start;
}

/* Whether an address is in a string or array of the heap that is not too large for a block. */
static inline bool bytes_are_small_own(const doc_heap *memory, const void *address)
{
    return heap_block(memory, address)->use == BLOCK_BYTES;
}

/* Whether it is in any of them. The heap must not have grown since bytes_sort_large. */
void bytes_sort_large(doc_heap *memory);
bool bytes_are_own(const doc_heap *memory, const void *address);

/* A collection: begin, mark what is in use (addresses from elsewhere do no harm), sweep. */
void bytes_begin_marking(doc_heap *memory);
void bytes_mark(doc_heap *memory, const void *start, size_t size);
void bytes_sweep(doc_heap *memory);

#endif
