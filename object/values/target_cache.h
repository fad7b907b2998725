/* Checking that references point at objects of their fields' classes. */
#ifndef OBJECT_VALUES_TARGET_CACHE_H
#define OBJECT_VALUES_TARGET_CACHE_H

#include "catalog/shape.h"

enum {
    TARGET_CACHE_BITS = 10
};

/* Remembers what was found fit to stand behind which field, since comparing names for each reference is slow. */
typedef struct target_cache {
    struct target_pair {
        const sheaf_field *field;
        const void *target;
    } accepted[1 << TARGET_CACHE_BITS];
    size_t count;
} target_cache;

/* The pair's place, or the empty one where it would be. */
static inline struct target_pair *target_place(target_cache *cache, const sheaf_field *field, const void *target)
{
    uint64_t hash = ((uint64_t)(uintptr_t)field * 0x9E3779B97F4A7C15U >> 16 ^ (uintptr_t)target) * 0xBF58476D1CE4E5B9U;
    size_t i = (size_t)(hash >> (64 - TARGET_CACHE_BITS));
    while ((cache->accepted[i].field != field || cache->accepted[i].target != target) && cache->accepted[i].field)
        i = (i + 1) % COUNT_OF(cache->accepted);
    return &cache->accepted[i];
}

void target_remember(target_cache *cache, const sheaf_field *field, const void *target);

__attribute__((nonnull)) static inline bool target_accepts(target_cache *cache, const sheaf_field *field,
                                                           const sheaf_shape *shape)
{
    if (target_place(cache, field, shape)->field)
        return true;
    if (!shape_is_a(shape, field->target))
        return false;
    target_remember(cache, field, shape);
    return true;
}

#endif
