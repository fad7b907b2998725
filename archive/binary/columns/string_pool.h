/* The strings that one thread has read, so that equal ones share memory again. Each part spells its strings for itself,
 * since it must be of use when all the others are lost. */
#ifndef ARCHIVE_BINARY_COLUMNS_STRING_POOL_H
#define ARCHIVE_BINARY_COLUMNS_STRING_POOL_H

#include "base/hash_map.h"
#include "object/bulk_fill.h"

/* A zeroed one is empty. Free it with hash_map_free(allocator, &pool.strings). */
typedef struct string_pool {
    hash_map strings;
    size_t hits, allowance_used;
} string_pool;

/* A string of the document's that has those characters. NULL when memory runs out. */
const char *string_pool_get(string_pool *pool, bytes_cursor *bytes, const char *characters, size_t length);

#endif
