#include "archive/binary/columns/string_pool.h"

#include <string.h>

/* Where all strings differ, the pool stays small enough for the cache. It grows as it proves its worth. */
enum {
    FIRST_ALLOWANCE = 4096,
    ALLOWANCE_PER_HIT = 32,
    SAMPLED = 32,     /* past the allowance one string in so many is kept, to notice when sharing begins */
    ALWAYS_KEPT = 256 /* for a string of this length, an entry costs little more */
};

typedef struct wanted_string {
    const char *characters;
    size_t length;
} wanted_string;

static bool is_wanted(const void *value, const void *context)
{
    const wanted_string *wanted = context;
    const char *text = value;
    return strlen(text) == wanted->length && memcmp(text, wanted->characters, wanted->length) == 0;
}

static bool is_worth_keeping(string_pool *pool, uint64_t hash, size_t length)
{
    if (length >= ALWAYS_KEPT || hash % SAMPLED == 0)
        return true;
    if (pool->allowance_used >= FIRST_ALLOWANCE + pool->hits * ALLOWANCE_PER_HIT)
        return false;
    pool->allowance_used++;
    return true;
}

const char *string_pool_get(string_pool *pool, bytes_cursor *bytes, const char *characters, size_t length)
{
    uint64_t hash = hash_bytes(0, characters, length);
    char *text = hash_map_find(&pool->strings, hash, is_wanted, &(wanted_string){characters, length});
    if (text) {
        pool->hits++;
        return text;
    }
    text = bytes_cursor_string(bytes, length + 1);
    if (!text)
        return NULL;
    *(char *)mempcpy(text, characters, length) = '\0';
    if (is_worth_keeping(pool, hash, length) && !hash_map_add(&bytes->heap->allocator, &pool->strings, hash, text))
        return NULL;
    return text;
}
