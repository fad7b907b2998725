#include "archive/binary/frames/frame_write.h"

#include <assert.h>

enum {
    SHORTEST_PACKED_COLUMN = 2048 /* a shorter one is judged together with the next */
};

static void open_frame(frame_writer *writer)
{
    writer->next = writer->column = writer->frame = writer->chunk->bytes + writer->chunk->size + FRAME_HEADER;
}

static void start_chunk(frame_writer *writer, size_t part, uint32_t frames_crc)
{
    frame_chunk *chunk = writer->chunk;
    chunk->part = part;
    chunk->frames_crc = frames_crc;
    chunk->size = chunk->crc = 0;
    chunk->ends_part = false;
    open_frame(writer);
}

bool frame_writer_start(frame_writer *writer, chunk_queue *queue, packing_effort effort)
{
    *writer = (frame_writer){.packer = {queue->allocator, .effort = effort}};
    writer->chunk = chunk_supply_open(&writer->supply, queue);
    return writer->chunk != NULL;
}

void frame_writer_free(frame_writer *writer)
{
    chunk_supply_close(writer->chunk);
    packer_free(&writer->packer);
}

void frame_start_part(frame_writer *writer, size_t number, uint32_t seed)
{
    writer->seed = seed;
    start_chunk(writer, number, 0);
}

/* The open frame holds what is to be stored, and that stands for `size` bytes. */
static void seal_frame(frame_writer *writer, size_t size)
{
    if (size == 0)
        return;
    assert(size <= FRAME_LIMIT);
    frame_chunk *chunk = writer->chunk;
    frame_header header = {.stored_size = (uint32_t)(writer->next - writer->frame), .size = (uint32_t)size};
    header.crc = frame_crc(writer->seed, &header, writer->frame);
    memcpy(writer->frame - FRAME_HEADER, &header, FRAME_HEADER);
    chunk->frames_crc = frames_crc_add(chunk->frames_crc, &header);
    chunk->crc = crc_continue(libdeflate_crc32(chunk->crc, &header, FRAME_HEADER), writer->frame, header.stored_size,
                              frame_crc_of_sizes(writer->seed, &header), header.crc);
    chunk->size += FRAME_HEADER + header.stored_size;
    if (chunk->size < CHUNK_TARGET) {
        open_frame(writer);
        return;
    }
    size_t part = chunk->part;
    uint32_t frames_crc = chunk->frames_crc;
    writer->chunk = chunk_send(chunk);
    start_chunk(writer, part, frames_crc);
}

static void seal_plain_frame(frame_writer *writer)
{
    seal_frame(writer, (size_t)(writer->next - writer->frame));
}

/* Replaces the last column with a frame of the packer's `packed_size` bytes. With 0 the column stays as it is. */
static void store_column(frame_writer *writer, size_t packed_size)
{
    size_t size = (size_t)(writer->next - writer->column);
    if (packed_size == 0) {
        writer->column = writer->next;
        return;
    }
    writer->next = writer->column;
    seal_plain_frame(writer);
    writer->next = mempcpy(writer->frame, writer->packer.packed, packed_size);
    seal_frame(writer, size);
}

void frame_end_column(frame_writer *writer)
{
    size_t size = (size_t)(writer->next - writer->column);
    if (size >= SHORTEST_PACKED_COLUMN && !writer->error)
        store_column(writer, pack_column(&writer->packer, writer->column, size, &writer->error));
}

void frame_close(frame_writer *writer)
{
    frame_end_column(writer);
    seal_plain_frame(writer);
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

typedef struct integer_range {
    int64_t least, most;
} integer_range;

static integer_range widened(integer_range range, int64_t least, int64_t most)
{
    return (integer_range){MIN(range.least, least), MAX(range.most, most)};
}

/* In three strands, so that no comparison waits for the one before. */
static integer_range range_of(const int64_t *values, size_t count)
{
    integer_range one = {INT64_MAX, INT64_MIN}, two = one, three = one;
    size_t i = 0;
    for (; i + 3 <= count; i += 3) {
        one = widened(one, values[i], values[i]);
        two = widened(two, values[i + 1], values[i + 1]);
        three = widened(three, values[i + 2], values[i + 2]);
    }
    for (; i < count; i++)
        one = widened(one, values[i], values[i]);
    return widened(widened(one, two.least, two.most), three.least, three.most);
}

/* The least value as an int64, a width of 0 to 8 bytes, and each value's distance from the least in that width. */
void frame_put_integers(frame_writer *writer, const int64_t *values, size_t count)
{
    integer_range all = range_of(values, count);
    int64_t least = all.least, most = all.most;
    uint64_t range = (uint64_t)most - (uint64_t)least;
    uint8_t width = range ? (uint8_t)(8 - __builtin_clzll(range) / 8) : 0;
    uint8_t *at = frame_room(writer, sizeof least + 1 + count * width);
    memcpy(at, &least, sizeof least);
    at[sizeof least] = width;
    at += sizeof least + 1;
    if (width == 0)
        return;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++, at += width) {
        uint64_t distance = (uint64_t)values[i] - (uint64_t)least;
        memcpy(at, &distance, sizeof distance);
    }
}

void frame_put_text(frame_writer *writer, const char *text, size_t size)
{
    for (size_t done = 0; done < size && !writer->error; done += FRAME_TARGET) {
        size_t piece = MIN(size - done, FRAME_TARGET);
        frame_close(writer);
        memcpy(frame_room(writer, piece), text + done, piece);
        store_column(writer, pack_text(&writer->packer, writer->column, piece, &writer->error));
    }
}

void frame_put_zeros(frame_writer *writer, size_t size)
{
    frame_close(writer);
    memset(frame_room(writer, size), 0, size);
    seal_plain_frame(writer);
}

void frame_end_part(frame_writer *writer)
{
    frame_close(writer);
    writer->chunk->ends_part = true;
    writer->chunk = chunk_send(writer->chunk);
}
