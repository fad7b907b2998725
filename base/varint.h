/* Numbers of varying length: seven bits to a byte, the lowest first. All bytes but the last have their top bit set. */
#ifndef BASE_VARINT_H
#define BASE_VARINT_H

#include "base/buffer.h"
#include "base/cursor.h"

enum {
    LONGEST_VARINT = 10
};

/* Gives the end. */
static inline uint8_t *put_varint(uint8_t *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (uint8_t)(value | 0x80);
    *at++ = (uint8_t)value;
    return at;
}

static inline void buffer_add_varint(buffer *out, uint64_t value)
{
    uint8_t *room = (uint8_t *)buffer_extend(out, LONGEST_VARINT);
    if (room)
        buffer_truncate(out, (size_t)((char *)put_varint(room, value) - out->bytes));
}

static inline uint64_t cursor_varint(cursor *in)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint64_t byte = cursor_number(in, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    in->failed = true;
    return 0;
}

/* Bytes that follow their number. */
static inline void buffer_add_counted(buffer *out, cursor bytes)
{
    buffer_add_varint(out, bytes.left);
    buffer_add(out, bytes.next, bytes.left);
}

static inline cursor cursor_counted(cursor *in)
{
    uint64_t size = cursor_varint(in);
    const uint8_t *bytes = cursor_take(in, (size_t)MIN(size, SIZE_MAX));
    return bytes ? (cursor){bytes, .left = (size_t)size} : (cursor){.failed = true};
}

/* It lasts until the buffer grows. */
static inline cursor cursor_over(const buffer *bytes)
{
    return (cursor){(const uint8_t *)buffer_text(bytes), .left = bytes->size};
}

static inline bool cursors_equal(cursor a, cursor b)
{
    return a.left == b.left && (a.left == 0 || memcmp(a.next, b.next, a.left) == 0);
}

#endif
