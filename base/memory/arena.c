#include "base/arena.h"

#include <assert.h>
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

/* Chunks double up to LARGEST_CHUNK, unless `size` needs more. What was left of the last one is not used. */
static bool add_chunk(memory_arena *arena, size_t size)
{
    assert(arena->left <= arena->total && (uintptr_t)arena->next % sizeof(uint64_t) == 0);
    size_t room = MAX(size, MIN(FIRST_CHUNK + arena->total, LARGEST_CHUNK));
    size_t alignment = _Alignof(arena_chunk);
    /* By now the faults of small pages have cost more than a whole huge page does. */
    if (arena->total >= LARGEST_CHUNK && !arena->allocator.allocate && size < HUGE_PAGE / 2) {
        room = HUGE_PAGE - sizeof(arena_chunk);
        alignment = HUGE_PAGE;
    }
    arena_chunk *chunk = memory_aligned(&arena->allocator, sizeof *chunk + room, alignment);
    if (!chunk)
        return false;
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->next = (char *)chunk->bytes;
    arena->left = room;
    arena->total += room;
    return true;
}

void *arena_raw(memory_arena *arena, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX) {
        arena->failed = true;
        return NULL;
    }
    size = align_up(MAX(size, 1), sizeof(uint64_t));
    if (size > arena->left && !add_chunk(arena, size)) {
        arena->failed = true;
        return NULL;
    }
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

void *arena_new(memory_arena *arena, size_t count, size_t size)
{
    void *items = arena_raw(arena, count, size);
    if (items)
        memset(items, 0, count * size);
    return items;
}

void *arena_copy(memory_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_raw(arena, count, size);
    if (copy && count)
        memcpy(copy, items, count * size);
    return copy;
}

const char *arena_strndup(memory_arena *arena, const char *text, size_t length)
{
    if (length == 0)
        return "";
    char *copy = arena_raw(arena, length + 1, 1);
    if (!copy)
        return "";
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

const char *arena_strdup(memory_arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

const char *arena_printf(memory_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_raw(arena, size, 1);
    if (!text)
        return "";
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(memory_arena *arena)
{
    assert((arena->chunks != NULL) == (arena->total > 0));
    while (arena->chunks) {
        arena_chunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        memory_free(&arena->allocator, chunk);
    }
    *arena = (memory_arena){.allocator = arena->allocator};
}

void *arena_make_room(memory_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    void *grown = arena_raw(arena, 2 * count + 2, size);
    if (!grown)
        return NULL;
    *capacity = 2 * count + 2;
    if (count)
        memcpy(grown, items, count * size);
    return grown;
}
