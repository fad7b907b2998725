/* Hash tables. A zeroed one is empty. Values are pointers and never NULL. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/memory.h"

typedef struct table_slot {
    uint64_t key;
    void *value; /* NULL in an empty slot */
} table_slot;

typedef struct table {
    table_slot *slots; /* `capacity` of them, for those who want to see every value */
    size_t count, capacity;
} table;

/* Whether `value` is the one wanted, among those that were added under one hash. */
typedef bool table_match_fn(const void *value, const void *wanted);

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);

/* A key is either the identity itself, such as an id or an address, and then `match` is NULL; or a hash. */
void *table_find(const table *map, uint64_t key, table_match_fn *match, const void *wanted);

/* Does not look for an earlier value under the key. Cannot fail where table_reserve has made room. */
bool table_add(const sheaf_allocator *allocator, table *map, uint64_t key, void *value);
bool table_reserve(const sheaf_allocator *allocator, table *map, size_t total);
void table_remove(table *map, uint64_t key, const void *value);
void table_free(const sheaf_allocator *allocator, table *map);

static inline void *table_get(const table *map, uint64_t key)
{
    return table_find(map, key, NULL, NULL);
}

#endif
