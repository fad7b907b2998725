#include "base/vector.h"

bool vector_grow(const sheaf_allocator *allocator, void *vector, size_t item_size, size_t total)
{
    VECTOR(char) *any = vector;
    size_t capacity = MAX(total, MAX(any->capacity * 2, 8));
    size_t size;
    if (__builtin_mul_overflow(capacity, item_size, &size))
        return false;
    char *items = memory_resize(allocator, any->items, any->count * item_size, size);
    if (!items)
        return false;
    any->items = items;
    any->capacity = capacity;
    return true;
}
