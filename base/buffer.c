#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

char *buffer_extend(buffer *out, size_t size)
{
    if (out->failed)
        return NULL;
    if (size >= out->capacity - out->size) {
        size_t capacity = MAX(out->size + size + 1, MAX(out->capacity * 2, 128));
        char *bytes = size < PTRDIFF_MAX ? memory_resize(out->allocator, out->bytes, out->size, capacity) : NULL;
        if (!bytes) {
            out->failed = true;
            return NULL;
        }
        out->bytes = bytes;
        out->capacity = capacity;
    }
    out->size += size;
    out->bytes[out->size] = '\0';
    return out->bytes + out->size - size;
}

void buffer_add(buffer *out, const void *bytes, size_t size)
{
    char *room = buffer_extend(out, size);
    if (room && size)
        memcpy(room, bytes, size);
}

void buffer_puts(buffer *out, const char *text)
{
    buffer_add(out, text, strlen(text));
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

void buffer_truncate(buffer *out, size_t size)
{
    if (size < out->size) {
        out->size = size;
        out->bytes[size] = '\0';
    }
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
