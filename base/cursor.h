/* Reads little-endian data within bounds. It remembers failure, so that a parser reads straight and checks once. */
#ifndef BASE_CURSOR_H
#define BASE_CURSOR_H

#include <sheaf/types.h>

#include <string.h>

typedef struct cursor {
    const uint8_t *next;
    size_t left;
    bool failed; /* a read went past the end; stays set, and all later reads fail */
} cursor;

/* The next `size` bytes, or NULL if there are not that many. */
static inline const uint8_t *cursor_take(cursor *in, size_t size)
{
    if (in->failed || size > in->left) {
        in->failed = true;
        return NULL;
    }
    in->next += size;
    in->left -= size;
    return in->next - size;
}

/* An unsigned integer of up to 8 bytes; 0 on failure. */
static inline uint64_t cursor_number(cursor *in, size_t size)
{
    uint64_t value = 0;
    const uint8_t *bytes = cursor_take(in, size);
    if (bytes)
        memcpy(&value, bytes, size);
    return value;
}

#endif
