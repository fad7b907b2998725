/* The strings that one thread has read, so that equal ones share memory again. Each part spells its strings for itself,
 * since it must be of use when all the others are lost. */
#ifndef ARCHIVE_BINARY_COLUMNS_STRING_POOL_H
#define ARCHIVE_BINARY_COLUMNS_STRING_POOL_H

#include "base/hash_map.h"

/* A zeroed one is empty. Free it with hash_map_free(allocator, &pool.strings). */
typedef struct string_pool {
    hash_map strings;
    size_t hits, allowance_used;
} string_pool;

typedef struct pool_key {
    const char *characters; /* without a terminator */
    size_t length;
    uint64_t hash;
} pool_key;

static inline pool_key pool_key_of(const char *characters, size_t length)
{
    return (pool_key){characters, length, hash_bytes(0, characters, length)};
}

/* An equal string, or NULL. */
const char *string_pool_find(string_pool *pool, const pool_key *key);

/* For a string that was not found, and that outlasts the pool. Gives `text`. */
const char *string_pool_add(string_pool *pool, const sheaf_allocator *allocator, const pool_key *key, char *text);

#endif
