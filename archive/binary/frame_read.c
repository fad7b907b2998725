#include "archive/binary/frames.h"

#include "base/error.h"

#include <libdeflate.h>
#include <zstd.h>

enum {
    READ_AHEAD = 2 * FRAME_TARGET
};

bool frame_damaged(frame_reader *reader, const char *how)
{
    reader->left = 0;
    return fail(&reader->error, SHEAF_ERROR_DAMAGED, "objects.bin is damaged: %s", how);
}

bool frame_begin_part(frame_reader *reader, uint32_t part, uint64_t offset, uint64_t end)
{
    reader->part = part;
    reader->offset = offset;
    reader->end = end;
    if (!reader->stored)
        reader->stored =
            memory_raw(reader->allocator, (size_t)MIN(blob_size(reader->source), READ_AHEAD) + FRAME_SLACK, 1);
    return reader->stored || fail_memory(&reader->error);
}

bool frame_finish_part(frame_reader *reader)
{
    bool used_up = reader->left == 0 && reader->stored_at == reader->stored_end && reader->offset == reader->end;
    return !reader->error && (used_up || frame_damaged(reader, "it holds more than its objects have"));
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

static bool next_frame(frame_reader *reader)
{
    const uint8_t *bytes = reader->error ? NULL : take_stored(reader, FRAME_HEADER);
    if (!bytes)
        return false;
    uint32_t header[3];
    memcpy(header, bytes, sizeof header);
    uint32_t stored_size = header[0], size = header[1];
    if (stored_size == 0 || stored_size > size || size > FRAME_LIMIT)
        return frame_damaged(reader, "a frame has an impossible size");
    if (!(reader->next = take_stored(reader, stored_size)))
        return false;
    if (libdeflate_crc32(libdeflate_crc32(reader->part, header, 2 * sizeof *header), reader->next, stored_size) !=
        header[2])
        return frame_damaged(reader, "a frame's checksum is wrong");
    if (stored_size < size && !unpack(reader, stored_size, size))
        return false;
    reader->left = size;
    return true;
}

const uint8_t *frame_take(frame_reader *reader, size_t size)
{
    if (reader->left == 0 && size > 0 && !next_frame(reader))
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
        if (reader->left == 0 && !next_frame(reader))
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
    if (!(at = frame_take(reader, count * width)))
        return false;
    uint64_t mask = width ? UINT64_MAX >> (64 - 8 * width) : 0;
    for (size_t i = 0; i < count; i++, at += width) {
        uint64_t distance;
        memcpy(&distance, at, sizeof distance);
        values[i] = least + (distance & mask);
    }
    return true;
}
