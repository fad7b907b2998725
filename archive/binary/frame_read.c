#include "archive/binary/frame_read.h"

#include <zstd.h>

enum {
    READ_AHEAD = 2 * FRAME_TARGET
};

bool frame_damaged(frame_reader *reader, const char *how)
{
    reader->left = 0;
    return FAIL_DAMAGED(&reader->error, "%s", how);
}

bool frame_begin_part(frame_reader *reader, uint32_t part, uint64_t offset, uint64_t end)
{
    reader->part = part;
    reader->offset = offset;
    reader->end = end;
    if (!reader->stored)
        reader->stored =
            memory_raw(reader->allocator, (size_t)MIN(blob_size(reader->source), READ_AHEAD) + FRAME_SLACK, 1);
    if (!reader->stored)
        return fail_memory(&reader->error);
    return true;
}

bool frame_finish_part(frame_reader *reader)
{
    if (reader->error)
        return false;
    if (reader->left > 0 || reader->stored_at != reader->stored_end || reader->offset != reader->end)
        return frame_damaged(reader, "it holds more than its objects have");
    return true;
}

void frame_reader_free(frame_reader *reader)
{
    ZSTD_freeDCtx(reader->zstd);
    memory_free(reader->allocator, reader->stored);
    memory_free(reader->allocator, reader->unpacked);
}

static const uint8_t *take_stored(frame_reader *reader, size_t size)
{
    size_t have = reader->stored_end - reader->stored_at;
    if (size > have) {
        size_t more = (size_t)MIN(reader->end - reader->offset, READ_AHEAD - have);
        if (size > have + more) {
            frame_damaged(reader, "it ends before its objects do");
            return NULL;
        }
        memmove(reader->stored, reader->stored + reader->stored_at, have);
        if (!blob_read_unchecked(reader->source, reader->offset, reader->stored + have, more, &reader->error))
            return NULL;
        reader->offset += more;
        reader->stored_at = 0;
        reader->stored_end = have + more;
    }
    reader->stored_at += size;
    return reader->stored + reader->stored_at - size;
}

static bool unpack(frame_reader *reader, size_t stored_size, size_t size)
{
    if (!reader->zstd)
        reader->zstd = ZSTD_createDCtx();
    if (!reader->unpacked)
        reader->unpacked = memory_raw(reader->allocator, FRAME_LIMIT + FRAME_SLACK, 1);
    if (!reader->zstd || !reader->unpacked)
        return fail_memory(&reader->error);
    if (ZSTD_decompressDCtx(reader->zstd, reader->unpacked, size, reader->next, stored_size) != size)
        return frame_damaged(reader, "a frame cannot be decompressed");
    reader->next = reader->unpacked;
    return true;
}

bool frame_expect_strings(frame_reader *reader, uint64_t size)
{
    size_t here = (size_t)MIN(size, reader->left);
    reader->string_bytes = size - here;
    if (here > 0 && memchr(reader->next, 0, here))
        return frame_damaged(reader, "a string has a NUL in it");
    return true;
}

static bool next_frame(frame_reader *reader)
{
    if (reader->error)
        return false;
    const uint8_t *bytes = take_stored(reader, FRAME_HEADER);
    if (!bytes)
        return false;
    frame_header header;
    memcpy(&header, bytes, sizeof header);
    if (header.stored_size == 0 || header.stored_size > header.size || header.size > FRAME_LIMIT)
        return frame_damaged(reader, "a frame has an impossible size");
    reader->next = take_stored(reader, header.stored_size);
    if (!reader->next)
        return false;
    if (frame_crc(reader->part, &header, reader->next) != header.crc)
        return frame_damaged(reader, "a frame's checksum is wrong");
    if (header.stored_size < header.size) {
        if (!unpack(reader, header.stored_size, header.size))
            return false;
    }
    reader->left = header.size;
    return frame_expect_strings(reader, reader->string_bytes);
}

/* Goes on to the next frame if the current one is used up. */
static bool ensure_bytes(frame_reader *reader)
{
    if (reader->left > 0)
        return true;
    return next_frame(reader);
}

const uint8_t *frame_take(frame_reader *reader, size_t size)
{
    if (size == 0)
        return reader->next;
    if (!ensure_bytes(reader))
        return NULL;
    if (size > reader->left) {
        frame_damaged(reader, "a run of numbers is cut short");
        return NULL;
    }
    reader->next += size;
    reader->left -= size;
    return reader->next - size;
}

bool frame_get_slowly(frame_reader *reader, void *bytes, size_t size)
{
    for (uint8_t *rest = bytes; size > 0;) {
        if (!ensure_bytes(reader))
            return false;
        size_t piece = MIN(size, reader->left);
        memcpy(rest, reader->next, piece);
        reader->next += piece;
        reader->left -= piece;
        rest += piece;
        size -= piece;
    }
    return true;
}

bool frame_get_integers(frame_reader *reader, uint64_t *values, size_t count)
{
    uint64_t least;
    const uint8_t *at = frame_take(reader, sizeof least + 1);
    if (!at)
        return false;
    memcpy(&least, at, sizeof least);
    size_t width = at[sizeof least];
    if (width > sizeof least)
        return frame_damaged(reader, "a run of numbers has an impossible width");
    at = frame_take(reader, count * width);
    if (!at)
        return false;
    uint64_t mask = width ? UINT64_MAX >> (64 - 8 * width) : 0;
    for (size_t i = 0; i < count; i++, at += width) {
        uint64_t distance;
        memcpy(&distance, at, sizeof distance);
        values[i] = least + (distance & mask);
    }
    return true;
}
