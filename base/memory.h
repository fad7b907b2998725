/* Allocation through the host's allocator. One whose functions are NULL is the C library's. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <sheaf/types.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

enum {
    HUGE_PAGE = 2 << 20
};

extern const sheaf_allocator system_allocator;

/* Each gives NULL when there is no memory or the size overflows, and never for a size of 0. */
void *memory_new(const sheaf_allocator *allocator, size_t count, size_t size); /* zeroed */
void *memory_raw(const sheaf_allocator *allocator, size_t count, size_t size); /* not zeroed */
void *memory_aligned(const sheaf_allocator *allocator, size_t size, size_t alignment);
void *memory_resize(const sheaf_allocator *allocator, void *memory, size_t old_size, size_t new_size);
char *memory_strdup(const sheaf_allocator *allocator, const char *text);
void memory_free(const sheaf_allocator *allocator, void *memory);

/* Asks for a short string or list, which often ends in the next cache line. Any address will do. */
static inline __attribute__((always_inline)) void prefetch_short(const void *start)
{
    __builtin_prefetch(start);
    __builtin_prefetch((const void *)((uintptr_t)start + 31));
}

/* `alignment` is a power of two. */
static inline size_t align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

#endif
