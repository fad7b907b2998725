#include "object/values/target_cache.h"

#include <assert.h>
#include <string.h>

void target_cache_add(target_cache *cache, const sheaf_field *field, const void *type)
{
    assert(field && type && cache->count <= TARGET_CACHE_SIZE / 2);
    if (cache->count == TARGET_CACHE_SIZE / 2)
        memset(cache, 0, sizeof *cache);
    target_cache_entry *entry = target_cache_find(cache, field, type);
    assert(!entry->field);
    *entry = (target_cache_entry){field, type};
    cache->count++;
}
