/* Many small allocations that are freed together. Start with `(memory_arena){.allocator = *allocator}`. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/memory.h"

typedef struct memory_arena {
    sheaf_allocator allocator;
    struct arena_chunk *chunks; /* the newest first */
    char *next;                 /* the first free byte of the newest chunk */
    size_t left;                /* bytes from there to its end */
    size_t total;               /* bytes in all chunks */
    bool failed;                /* memory ran out; stays set, so that a run of allocations can be checked once */
} memory_arena;

/* These are aligned to 8 bytes, and NULL on failure. */
void *arena_new(memory_arena *arena, size_t count, size_t size);      /* zeroed */
void *arena_raw(memory_arena *arena, size_t count, size_t item_size); /* not zeroed */
void *arena_copy(memory_arena *arena, const void *items, size_t count, size_t size);

/* On failure these give "", so that the caller can go on and look at `failed` later. */
const char *arena_strdup(memory_arena *arena, const char *text);
const char *arena_strndup(memory_arena *arena, const char *text, size_t length);
const char *arena_printf(memory_arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), nonnull(2)));

/* Leaves it empty and ready for use. */
void arena_free(memory_arena *arena);

/* Appends to a VECTOR of pointers whose items live in `arena`. On failure it stays as it was. */
#define ARENA_PUSH(arena, vector, item)                                                                           \
    do {                                                                                                          \
        void *room_ = arena_make_room(arena, (vector).items, (vector).count, &(vector).capacity, sizeof(void *)); \
        if (room_)                                                                                                \
            ((vector).items = room_)[(vector).count++] = (item);                                                  \
    } while (0)

/* For ARENA_PUSH: `items` if they have room for one more, or else a larger copy; NULL on failure. */
void *arena_make_room(memory_arena *arena, void *items, size_t count, size_t *capacity, size_t size);

#endif
