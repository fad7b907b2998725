/* Remembers what was found fit to be the target of which field, since comparing class names for each reference is
 * slow. A zeroed cache is empty. It goes by addresses, so it must not outlast the fields and shapes. */
#ifndef OBJECT_VALUES_TARGET_CACHE_H
#define OBJECT_VALUES_TARGET_CACHE_H

#include "catalog/shape.h"

enum {
    TARGET_CACHE_BITS = 10,
    TARGET_CACHE_SIZE = 1 << TARGET_CACHE_BITS
};

typedef struct target_cache_entry {
    const sheaf_field *field; /* NULL in an empty entry */
    const void *type;         /* what stands for the target's class: its shape or its layout */
} target_cache_entry;

typedef struct target_cache {
    target_cache_entry entries[TARGET_CACHE_SIZE]; /* at most half are in use */
    size_t count;
} target_cache;

static inline size_t target_cache_start(const sheaf_field *field, const void *type)
{
    uint64_t hash = ((uint64_t)(uintptr_t)field * 0x9E3779B97F4A7C15U >> 16 ^ (uintptr_t)type) * 0xBF58476D1CE4E5B9U;
    return (size_t)(hash >> (64 - TARGET_CACHE_BITS));
}

/* Whether the pair is in the first place where it might be, as most are. */
static inline bool target_cache_has_at_start(const target_cache *cache, const sheaf_field *field, const void *type)
{
    const target_cache_entry *entry = &cache->entries[target_cache_start(field, type)];
    return entry->field == field && entry->type == type;
}

/* The pair's entry, or the empty one where it would be. */
static inline target_cache_entry *target_cache_find(target_cache *cache, const sheaf_field *field, const void *type)
{
    size_t i = target_cache_start(field, type);
    while ((cache->entries[i].field != field || cache->entries[i].type != type) && cache->entries[i].field)
        i = (i + 1) % TARGET_CACHE_SIZE;
    return &cache->entries[i];
}

/* For a pair that is not there. A cache that is full forgets all the others. */
void target_cache_add(target_cache *cache, const sheaf_field *field, const void *type);

/* Whether the field may refer to an object of that shape. */
__attribute__((nonnull)) static inline bool target_accepts(target_cache *cache, const sheaf_field *field,
                                                           const sheaf_shape *shape)
{
    if (target_cache_find(cache, field, shape)->field)
        return true;
    if (!shape_is_a(shape, field->type.target))
        return false;
    target_cache_add(cache, field, shape);
    return true;
}

#endif
