#include "archive/binary/frames/frame_write.h"

#include <assert.h>
#include <zstd.h>

enum {
    SMALLEST_ALONE = 2048, /* a shorter column shares a frame with the next, and is not worth compressing */
    SHORTEST_PACKED_TEXT = 512,
    HELD_BACK = 256 << 10, /* enough for most batches to be coded whole while the other thread writes */
    SAMPLES = 4,
    SAMPLE_SIZE = 64,
    VARIED = 120, /* 256 random bytes have about 162 values among them, text and smooth numbers far fewer */
    ZSTD_LEVEL = 1
};

static void open_frame(frame_writer *writer, uint8_t *at)
{
    writer->next = writer->frame = at + FRAME_HEADER;
}

bool frame_writer_start(frame_writer *writer)
{
    writer->held = memory_raw(writer->allocator, HELD_BACK + FRAME_HEADER + FRAME_LIMIT + FRAME_SLACK, 1);
    if (!writer->held)
        return false;
    open_frame(writer, writer->held);
    return true;
}

void frame_writer_free(frame_writer *writer)
{
    ZSTD_freeCCtx(writer->zstd);
    memory_free(writer->allocator, writer->packed);
    memory_free(writer->allocator, writer->held);
}

static bool looks_compressible(const uint8_t *bytes, size_t size)
{
    bool seen[UINT8_MAX + 1] = {0};
    size_t values = 0;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        const uint8_t *at = bytes + (size - SAMPLE_SIZE) / (SAMPLES - 1) * sample;
        for (size_t i = 0; i < SAMPLE_SIZE; i++) {
            values += !seen[at[i]];
            seen[at[i]] = true;
        }
    }
    return values < VARIED;
}

/* Compresses the open frame in place if that saves an eighth, and gives the size to store. */
static size_t compress_frame(frame_writer *writer, size_t size)
{
    const size_t capacity = ZSTD_COMPRESSBOUND(FRAME_LIMIT);
    if (!writer->zstd)
        writer->zstd = ZSTD_createCCtx();
    if (!writer->packed)
        writer->packed = memory_raw(writer->allocator, capacity, 1);
    if (!writer->zstd || !writer->packed) {
        fail_memory(&writer->error);
        return size;
    }
    size_t packed_size = ZSTD_compressCCtx(writer->zstd, writer->packed, capacity, writer->frame, size, ZSTD_LEVEL);
    if (ZSTD_isError(packed_size)) {
        fail_memory(&writer->error);
        return size;
    }
    if (packed_size > size - size / 8)
        return size;
    memcpy(writer->frame, writer->packed, packed_size);
    return packed_size;
}

/* The open frame is empty. */
static void write_held_frames(frame_writer *writer)
{
    size_t size = (size_t)(writer->frame - FRAME_HEADER - writer->held);
    if (!writer->error)
        writer->out->write(writer->out, writer->held, size, &writer->error);
    open_frame(writer, writer->held);
}

static void close_frame(frame_writer *writer, size_t shortest_packed)
{
    size_t size = (size_t)(writer->next - writer->frame);
    if (size == 0)
        return;
    assert(size <= FRAME_LIMIT);
    frame_header header = {.stored_size = (uint32_t)size, .size = (uint32_t)size};
    if (writer->compress && !writer->error && size >= shortest_packed && looks_compressible(writer->frame, size))
        header.stored_size = (uint32_t)compress_frame(writer, size);
    header.crc = frame_crc(writer->seed, &header, writer->frame);
    writer->frames_crc = frames_crc_add(writer->frames_crc, &header);
    memcpy(writer->frame - FRAME_HEADER, &header, FRAME_HEADER);
    open_frame(writer, writer->frame + header.stored_size);
    if (writer->frame - writer->held > HELD_BACK)
        write_held_frames(writer);
}

void frame_close(frame_writer *writer)
{
    close_frame(writer, SMALLEST_ALONE);
}

static void close_frame_if_full(frame_writer *writer)
{
    if (writer->next - writer->frame >= FRAME_TARGET)
        frame_close(writer);
}

uint8_t *frame_room(frame_writer *writer, size_t size)
{
    close_frame_if_full(writer);
    writer->next += size;
    return writer->next - size;
}

void frame_put_slowly(frame_writer *writer, const void *bytes, size_t size)
{
    for (const uint8_t *rest = bytes; size > 0 && !writer->error;) {
        close_frame_if_full(writer);
        size_t piece = MIN(size, FRAME_TARGET - (size_t)(writer->next - writer->frame));
        memcpy(frame_room(writer, piece), rest, piece);
        rest += piece;
        size -= piece;
    }
}

/* The least value as an int64, a width of 0 to 8 bytes, and each value's distance from the least in that width. */
void frame_put_integers(frame_writer *writer, const int64_t *values, size_t count)
{
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        least = MIN(least, values[i]);
        most = MAX(most, values[i]);
    }
    uint64_t range = (uint64_t)most - (uint64_t)least;
    uint8_t width = range ? (uint8_t)(8 - __builtin_clzll(range) / 8) : 0;
    uint8_t *at = frame_room(writer, sizeof least + 1 + count * width);
    memcpy(at, &least, sizeof least);
    at[sizeof least] = width;
    at += sizeof least + 1;
    for (size_t i = 0; width && i < count; i++, at += width) {
        uint64_t distance = (uint64_t)values[i] - (uint64_t)least;
        memcpy(at, &distance, sizeof distance);
    }
}

void frame_put_text(frame_writer *writer, const char *text, size_t size)
{
    frame_put(writer, text, size);
    close_frame(writer, SHORTEST_PACKED_TEXT);
}

void frame_put_zeros(frame_writer *writer, size_t size)
{
    frame_close(writer);
    memset(frame_room(writer, size), 0, size);
    close_frame(writer, SIZE_MAX);
}

void frame_end_column(frame_writer *writer)
{
    if (writer->next - writer->frame >= SMALLEST_ALONE)
        frame_close(writer);
}

void frame_end_part(frame_writer *writer)
{
    frame_close(writer);
    write_held_frames(writer);
}
