/* Writing the frames of frames.h. */
#ifndef ARCHIVE_BINARY_FRAMES_FRAME_WRITE_H
#define ARCHIVE_BINARY_FRAMES_FRAME_WRITE_H

#include "archive/binary/frames/chunk_queue.h"
#include "archive/binary/frames/packing.h"

#include <string.h>

typedef struct frame_writer {
    frame_packer packer;
    chunk_supply supply;
    uint32_t seed;      /* of the part; see frames.h */
    frame_chunk *chunk; /* the closed frames that are yet to be sent, and then the open one */
    uint8_t *frame;     /* the open frame's content, */
    uint8_t *column;    /* the end of it that may yet be compressed, */
    uint8_t *next;      /* and its end */
    sheaf_error *error;
} frame_writer;

/* False when memory runs out, and then it is not to be freed. */
bool frame_writer_start(frame_writer *writer, chunk_queue *queue, packing_effort effort);

/* Returns once all that it has sent is written. Does not free the error. */
void frame_writer_free(frame_writer *writer);

void frame_start_part(frame_writer *writer, size_t number, uint32_t seed);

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

/* What was put since the last column gets a compressed frame of its own, if it is worth one. */
void frame_end_column(frame_writer *writer);

/* The same, and closes the open frame. */
void frame_close(frame_writer *writer);

/* The same, and sends all that is held. */
void frame_end_part(frame_writer *writer);

#endif
