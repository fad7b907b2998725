/* A bit for each of the heap's numbers, for walks that reach most of its objects. */
#ifndef OBJECT_HEAP_MARKS_H
#define OBJECT_HEAP_MARKS_H

#include "object/heap/heap.h"

/* None is set. NULL when memory runs out. */
static inline uint64_t *marks_new(const doc_heap *heap)
{
    return memory_new(&heap->allocator, heap->number_limit / 64 + 1, sizeof(uint64_t));
}

static inline bool marks_have(const uint64_t *marks, size_t number)
{
    return marks[number / 64] >> number % 64 & 1;
}

static inline void marks_add(uint64_t *marks, size_t number)
{
    marks[number / 64] |= (uint64_t)1 << number % 64;
}

#endif
