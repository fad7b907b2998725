#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_CHUNK = 1000,
    LARGEST_CHUNK = 256 << 10
};

typedef struct arena_chunk {
    struct arena_chunk *previous;
    max_align_t bytes[];
} arena_chunk;

static void *take(arena *pool, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX) {
        pool->failed = true;
        return NULL;
    }
    size = align_up(MAX(size, 1), sizeof(uint64_t));
    if (size > pool->left) {
        size_t room = MAX(size, MIN(FIRST_CHUNK + pool->total, LARGEST_CHUNK));
        arena_chunk *chunk = memory_raw(&pool->allocator, sizeof *chunk + room, 1);
        if (!chunk) {
            pool->failed = true;
            return NULL;
        }
        chunk->previous = pool->chunks;
        pool->chunks = chunk;
        pool->next = (char *)chunk->bytes;
        pool->left = room;
        pool->total += room;
    }
    pool->next += size;
    pool->left -= size;
    return pool->next - size;
}

void *arena_new(arena *pool, size_t count, size_t size)
{
    void *items = take(pool, count, size);
    return items ? memset(items, 0, count * size) : NULL;
}

void *arena_copy(arena *pool, const void *items, size_t count, size_t size)
{
    void *copy = take(pool, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

const char *arena_strndup(arena *pool, const char *text, size_t length)
{
    char *copy = length ? take(pool, length + 1, 1) : NULL;
    if (!copy)
        return "";
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

const char *arena_strdup(arena *pool, const char *text)
{
    return arena_strndup(pool, text, strlen(text));
}

const char *arena_printf(arena *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = take(pool, size, 1);
    if (!text)
        return "";
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(arena *pool)
{
    while (pool->chunks) {
        arena_chunk *chunk = pool->chunks;
        pool->chunks = chunk->previous;
        memory_free(&pool->allocator, chunk);
    }
    *pool = (arena){.allocator = pool->allocator};
}

void *arena_make_room(arena *pool, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    void *grown = take(pool, 2 * count + 2, size);
    if (!grown)
        return NULL;
    *capacity = 2 * count + 2;
    return count ? memcpy(grown, items, count * size) : grown;
}
