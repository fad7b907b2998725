#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

bool buffer_grow(buffer *out, size_t more)
{
    if (out->failed)
        return false;
    size_t capacity = MAX(out->size + more + 1, MAX(out->capacity * 2, 128));
    char *bytes = NULL;
    if (more < PTRDIFF_MAX) /* or else `capacity` may have wrapped around */
        bytes = memory_resize(out->allocator, out->bytes, out->size, capacity);
    if (!bytes) {
        out->failed = true;
        return false;
    }
    out->bytes = bytes;
    out->capacity = capacity;
    return true;
}

void buffer_vprintf(buffer *out, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    char *room = buffer_extend(out, length);
    if (room)
        vsnprintf(room, length + 1, format, again);
    va_end(again);
}

void buffer_printf(buffer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(out, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const buffer *out)
{
    return out->bytes ? out->bytes : "";
}

void buffer_free(buffer *out)
{
    memory_free(out->allocator, out->bytes);
    *out = (buffer){.allocator = out->allocator};
}
