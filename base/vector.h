/* Growable arrays. A zeroed one is empty; free it with memory_free(allocator, vector.items). */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "base/memory.h"

#define VECTOR(T)               \
    struct {                    \
        T *items;               \
        size_t count, capacity; \
    }

/* Makes room for `total` items in all. Yields false when memory runs out. */
#define VECTOR_RESERVE(allocator, vector, total) \
    ((total) <= (vector).capacity || vector_grow(allocator, &(vector), sizeof *(vector).items, total))

/* Yields false when memory runs out. `vector` is evaluated more than once. */
#define VECTOR_PUSH(allocator, vector, ...)                   \
    (VECTOR_RESERVE(allocator, vector, (vector).count + 1) && \
     ((vector).items[(vector).count] = (__VA_ARGS__), ++(vector).count))

/* Declares `item`, which points at each item in turn. The vector must not grow meanwhile. */
#define EACH(item, vector) \
    for (__typeof__(*(vector).items) *item = (vector).items; item && item < (vector).items + (vector).count; item++)

/* For VECTOR_RESERVE. */
bool vector_grow(const sheaf_allocator *allocator, void *vector, size_t item_size, size_t total);

#endif
