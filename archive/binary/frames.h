/* A part of objects.bin is a stream of bytes, cut into frames that are checked and compressed one by one:
 *
 *   uint32 stored size, uint32 true size, uint32 CRC-32, the stored bytes (zstd if the sizes differ)
 *
 * The CRC starts from the part's number and covers the sizes and the stored bytes. A frame mostly holds one
 * column, so each can be compressed or not as it deserves. Both ends remember a failure, to be checked once. */
#ifndef ARCHIVE_BINARY_FRAMES_H
#define ARCHIVE_BINARY_FRAMES_H

#include "archive/binary/binary_format.h"
#include "base/blob.h"

#include <string.h>

enum {
    FRAME_HEADER = 12,
    FRAME_TARGET = 128 << 10,
    FRAME_LIMIT = FRAME_TARGET + 32 + RUN * 8, /* a run of numbers is never cut */
    FRAME_SLACK = 16                           /* short values are moved a whole word at a time */
};

typedef struct frame_writer {
    const sheaf_allocator *allocator;
    sink *out; /* gets whole frames */
    bool compress;
    uint32_t part;
    uint8_t *bytes, *frame, *next; /* what `out` has yet to get; the open frame's content; its end */
    uint8_t *packed;
    struct ZSTD_CCtx_s *zstd;
    sheaf_error *error;
} frame_writer;

/* The first three members are set already. */
bool frame_writer_start(frame_writer *writer);
void frame_writer_free(frame_writer *writer);

/* Room for up to a run of numbers, which the caller fills. */
uint8_t *frame_room(frame_writer *writer, size_t size);
void frame_put_slowly(frame_writer *writer, const void *bytes, size_t size);
void frame_put_integers(frame_writer *writer, const int64_t *values, size_t count);
void frame_end_column(frame_writer *writer);
void frame_end_part(frame_writer *writer);

static inline void frame_put(frame_writer *writer, const void *bytes, size_t size)
{
    if ((size_t)(writer->next - writer->frame) + size > FRAME_TARGET) {
        frame_put_slowly(writer, bytes, size);
    } else if (size > 0) {
        memcpy(writer->next, bytes, size);
        writer->next += size;
    }
}

typedef struct frame_reader {
    const sheaf_allocator *allocator;
    blob *source;
    uint32_t part;
    uint64_t offset, end;       /* what is left of the part in the source */
    uint8_t *stored, *unpacked; /* buffers */
    size_t stored_at, stored_end;
    const uint8_t *next; /* in the current frame */
    size_t left;
    struct ZSTD_DCtx_s *zstd;
    sheaf_error *error;
} frame_reader;

/* The first two members are set already. */
bool frame_begin_part(frame_reader *reader, uint32_t part, uint64_t offset, uint64_t end);
bool frame_finish_part(frame_reader *reader); /* fails if anything is left over */
void frame_reader_free(frame_reader *reader);

/* What one frame_room was filled with, or NULL. */
const uint8_t *frame_take(frame_reader *reader, size_t size);
bool frame_get_slowly(frame_reader *reader, void *bytes, size_t size);
bool frame_get_integers(frame_reader *reader, uint64_t *values, size_t count);
bool frame_damaged(frame_reader *reader, const char *how);

static inline bool frame_get(frame_reader *reader, void *bytes, size_t size)
{
    if (size >= reader->left)
        return frame_get_slowly(reader, bytes, size);
    memcpy(bytes, reader->next, size);
    reader->next += size;
    reader->left -= size;
    return true;
}

#endif
