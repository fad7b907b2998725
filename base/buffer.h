/* Bytes or text built piece by piece. Start with `(buffer){.allocator = allocator}`, and check `failed` once. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/memory.h"

#include <stdarg.h>

typedef struct buffer {
    const sheaf_allocator *allocator;
    char *bytes; /* followed by a NUL, once anything was added */
    size_t size, capacity;
    bool failed;
} buffer;

/* Adds `size` bytes for the caller to fill, or gives NULL. */
char *buffer_extend(buffer *out, size_t size);
void buffer_add(buffer *out, const void *bytes, size_t size);
void buffer_puts(buffer *out, const char *text);
void buffer_printf(buffer *out, const char *format, ...) __attribute__((format(printf, 2, 3), nonnull(2)));
void buffer_vprintf(buffer *out, const char *format, va_list arguments) __attribute__((format(printf, 2, 0), nonnull(2)));
void buffer_truncate(buffer *out, size_t size);
const char *buffer_text(const buffer *out); /* never NULL */
void buffer_free(buffer *out);

#endif
