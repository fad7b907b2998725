#include "archive/binary/frames/frame_read.h"

#include "archive/binary/frames/part_foot.h"

#include <zstd.h>

enum {
    READ_AHEAD = 2 * FRAME_TARGET,
    PEEK_AHEAD = 256
};

bool frame_damaged(frame_reader *reader, const char *how)
{
    reader->left = 0;
    return FAIL_DAMAGED(&reader->error, "%s", how);
}

bool frame_begin_part(frame_reader *reader, const part_place *place)
{
    reader->seed = place->seed;
    reader->frames_crc = place->frames_crc;
    reader->offset = place->offset;
    reader->end = place->end;
    reader->stored_at = reader->stored_end = reader->left = 0;
    reader->string_bytes = 0;
    if (!reader->stored)
        reader->stored =
            memory_raw(reader->allocator, (size_t)MIN(blob_size(reader->source), READ_AHEAD) + FRAME_SLACK, 1);
    if (!reader->stored)
        return fail_memory(&reader->error);
    return true;
}

static uint64_t stored_bytes_left(const frame_reader *reader)
{
    return reader->end - reader->offset + (reader->stored_end - reader->stored_at);
}

part_place frame_rest_of_part(const frame_reader *reader, const part_place *whole)
{
    part_place rest = *whole;
    rest.offset = reader->end - stored_bytes_left(reader);
    rest.frames_crc = reader->frames_crc;
    return rest;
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
        size_t wanted = reader->is_peeking ? size + PEEK_AHEAD : READ_AHEAD;
        size_t more = (size_t)MIN(reader->end - reader->offset, wanted - have);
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

/* Leaves `next` at its stored bytes. */
static bool take_frame(frame_reader *reader, frame_header *header)
{
    if (reader->error)
        return false;
    const uint8_t *bytes = take_stored(reader, FRAME_HEADER);
    if (!bytes)
        return false;
    memcpy(header, bytes, sizeof *header);
    if (header->stored_size == 0 || header->stored_size > header->size || header->size > FRAME_LIMIT)
        return frame_damaged(reader, "a frame has an impossible size");
    reader->next = take_stored(reader, header->stored_size);
    if (!reader->next)
        return false;
    if (frame_crc(reader->seed, header, reader->next) != header->crc)
        return frame_damaged(reader, "a frame's checksum is wrong");
    if (reader->has_feet)
        reader->frames_crc = frames_crc_add(reader->frames_crc, header);
    return true;
}

static bool next_frame(frame_reader *reader)
{
    frame_header header;
    if (!take_frame(reader, &header))
        return false;
    if (header.stored_size < header.size) {
        if (!unpack(reader, header.stored_size, header.size))
            return false;
    }
    reader->left = header.size;
    return frame_expect_strings(reader, reader->string_bytes);
}

bool frame_is_at_end(frame_reader *reader)
{
    if (reader->error || reader->left > 0)
        return false;
    if (!reader->has_feet)
        return stored_bytes_left(reader) == 0;
    const uint8_t *bytes = take_stored(reader, FOOT_MARKER_SIZE);
    if (!bytes)
        return false;
    reader->stored_at -= FOOT_MARKER_SIZE;
    return memcmp(bytes, FOOT_MARKER, FOOT_MARKER_SIZE) == 0;
}

size_t frame_skip(frame_reader *reader)
{
    frame_header header;
    return take_frame(reader, &header) ? header.size : 0;
}

bool frame_skip_rest(frame_reader *reader, uint64_t *size)
{
    while (!reader->error && !frame_is_at_end(reader))
        *size += frame_skip(reader);
    return !reader->error;
}

static bool check_foot(frame_reader *reader, uint32_t checksum)
{
    uint32_t crc = reader->frames_crc;
    for (uint64_t left = stored_bytes_left(reader) - sizeof checksum; left > 0;) {
        size_t size = (size_t)MIN(left, FRAME_TARGET);
        const uint8_t *bytes = take_stored(reader, size);
        if (!bytes)
            return false;
        crc = libdeflate_crc32(crc, bytes, size);
        left -= size;
    }
    const uint8_t *stored = take_stored(reader, sizeof checksum);
    if (!stored)
        return false;
    if (memcmp(stored, &crc, sizeof crc) != 0)
        return frame_damaged(reader, "a part's checksum is wrong");
    if (crc != checksum)
        return frame_damaged(reader, "a part is from another save");
    return true;
}

bool frame_finish_part(frame_reader *reader, uint32_t checksum)
{
    if (!frame_is_at_end(reader))
        return frame_damaged(reader, "a part does not end where its objects do");
    if (!reader->has_feet)
        return true;
    return check_foot(reader, checksum);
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

bool frame_get_varint(frame_reader *reader, uint64_t *value)
{
    if (!ensure_bytes(reader))
        return false;
    cursor in = {reader->next, .left = reader->left};
    *value = cursor_varint(&in);
    if (in.failed)
        return frame_damaged(reader, "a number is cut short");
    reader->next = in.next;
    reader->left = in.left;
    return true;
}
