#include "archive/binary/columns/string_pool.h"

#include <string.h>

/* Where all strings differ, the pool stays small enough for the cache. It grows as it proves its worth. */
enum {
    FIRST_ALLOWANCE = 4096,
    ALLOWANCE_PER_HIT = 32,
    SAMPLED = 32,     /* past the allowance one string in so many is pooled, to notice when sharing begins */
    ALWAYS_KEPT = 256 /* for a string of this length, an entry costs little more */
};

static bool is_equal(const void *text, const void *wanted)
{
    const pool_key *key = wanted;
    return strlen(text) == key->length && memcmp(text, key->characters, key->length) == 0;
}

static bool needs_allowance(const pool_key *key)
{
    return key->length < ALWAYS_KEPT && key->hash % SAMPLED != 0;
}

static bool is_passed_over(const string_pool *pool, const pool_key *key)
{
    return pool->allowance_used >= FIRST_ALLOWANCE + pool->hits * ALLOWANCE_PER_HIT && needs_allowance(key);
}

const char *string_pool_find(string_pool *pool, const pool_key *key)
{
    if (is_passed_over(pool, key))
        return NULL;
    const char *text = hash_map_find(&pool->strings, key->hash, is_equal, key);
    pool->hits += text != NULL;
    return text;
}

const char *string_pool_add(string_pool *pool, const sheaf_allocator *allocator, const pool_key *key, char *text)
{
    /* Without memory for an entry, later copies are only not shared. */
    if (!is_passed_over(pool, key) && hash_map_add(allocator, &pool->strings, key->hash, text))
        pool->allowance_used += needs_allowance(key);
    return text;
}
