/* Bytes or text built piece by piece. Start with `(buffer){.allocator = allocator}`, and check `failed` once. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/memory.h"

#include <stdarg.h>
#include <string.h>

typedef struct buffer {
    const sheaf_allocator *allocator;
    char *bytes; /* followed by a NUL, once anything was added */
    size_t size, capacity;
    bool failed; /* memory ran out; stays set, and nothing more is added */
} buffer;

/* Makes room for `more` bytes and the NUL. */
bool buffer_grow(buffer *out, size_t more);

/* Adds `size` bytes for the caller to fill, or gives NULL. Inline, since XML is made of many short pieces. */
static inline char *buffer_extend(buffer *out, size_t size)
{
    bool has_room = !out->failed && size < out->capacity - out->size;
    if (!has_room && !buffer_grow(out, size))
        return NULL;
    char *room = out->bytes + out->size;
    out->size += size;
    room[size] = '\0';
    return room;
}

static inline void buffer_add(buffer *out, const void *bytes, size_t size)
{
    char *room = buffer_extend(out, size);
    if (room && size)
        memcpy(room, bytes, size);
}

static inline void buffer_puts(buffer *out, const char *text)
{
    buffer_add(out, text, strlen(text));
}

static inline void buffer_truncate(buffer *out, size_t size)
{
    if (size < out->size) {
        out->size = size;
        out->bytes[size] = '\0';
    }
}

void buffer_printf(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3), nonnull(2)));
void buffer_vprintf(buffer *out, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0), nonnull(2)));
const char *buffer_text(const buffer *out); /* never NULL */
void buffer_free(buffer *out);

#endif
