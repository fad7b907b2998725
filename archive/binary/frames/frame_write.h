/* Writing the frames of frames.h. */
#ifndef ARCHIVE_BINARY_FRAMES_FRAME_WRITE_H
#define ARCHIVE_BINARY_FRAMES_FRAME_WRITE_H

#include "archive/binary/frames/frames.h"
#include "base/blob.h"

#include <string.h>

typedef struct frame_writer {
    const sheaf_allocator *allocator;
    sink *out;                 /* gets whole frames */
    bool compress;             /* the frames that gain by it */
    uint32_t seed, frames_crc; /* of the part; see frames.h */
    uint8_t *held;             /* the closed frames that `out` has yet to get, and then the open one */
    uint8_t *frame;            /* the open frame's content, */
    uint8_t *next;             /* and its end */
    uint8_t *packed;           /* for compressing; made on first need, like `zstd` */
    struct ZSTD_CCtx_s *zstd;
    sheaf_error *error; /* once it is set, `out` gets nothing more */
} frame_writer;

/* The first three members are set already. False when memory runs out. */
bool frame_writer_start(frame_writer *writer);
void frame_writer_free(frame_writer *writer);

/* Room in one frame for up to a run of numbers, which the caller fills. */
uint8_t *frame_room(frame_writer *writer, size_t size);

/* Up to RUN_LENGTH of them. */
void frame_put_integers(frame_writer *writer, const int64_t *values, size_t count);

/* frame_put, where the bytes do not all fit the open frame. */
void frame_put_slowly(frame_writer *writer, const void *bytes, size_t size);

/* Any number of bytes, which may be cut between frames. */
static inline void frame_put(frame_writer *writer, const void *bytes, size_t size)
{
    if ((size_t)(writer->next - writer->frame) + size > FRAME_TARGET) {
        frame_put_slowly(writer, bytes, size);
    } else if (size > 0) {
        memcpy(writer->next, bytes, size);
        writer->next += size;
    }
}

/* Text in frames of its own, which are worth compressing even if they are short. */
void frame_put_text(frame_writer *writer, const char *text, size_t size);

/* Up to FRAME_TARGET zeros in a frame of their own, which take as much room in the file. */
void frame_put_zeros(frame_writer *writer, size_t size);

/* Closes the open frame, unless it is short. */
void frame_end_column(frame_writer *writer);

/* Closes it in any case. */
void frame_close(frame_writer *writer);

/* The same, and gives `out` all that is held. */
void frame_end_part(frame_writer *writer);

#endif
