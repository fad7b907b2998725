/* Reading the frames of frames.h. A function that fails leaves the error in the reader. */
#ifndef ARCHIVE_BINARY_FRAMES_FRAME_READ_H
#define ARCHIVE_BINARY_FRAMES_FRAME_READ_H

#include "archive/binary/frames/frames.h"
#include "base/blob.h"

#include <string.h>

/* A part, or what is left of one after some frames. */
typedef struct part_place {
    uint64_t offset, end;
    uint32_t seed;
    uint32_t frames_crc; /* of the frames before `offset` */
    uint32_t checksum;   /* of its foot */
} part_place;

typedef struct frame_reader {
    const sheaf_allocator *allocator;
    shared_blob *source;
    bool is_peeking;              /* only the start of each part is wanted, so little is read ahead */
    bool has_feet;                /* as from format 2 on */
    uint32_t seed, frames_crc;    /* of the part; see frames.h */
    uint64_t offset, end;         /* what is left of the part in the source */
    uint8_t *stored;              /* bytes of the source that were read ahead, */
    size_t stored_at, stored_end; /* and the stretch of them that is yet to be used */
    uint8_t *unpacked;            /* for a compressed frame; made on first need, like `zstd` */
    struct ZSTD_DCtx_s *zstd;
    const uint8_t *next;   /* in the current frame, */
    size_t left;           /* and how much of that is left */
    uint64_t string_bytes; /* that later frames start with; see frame_expect_strings */
    sheaf_error *error;
} frame_reader;

/* The first four members are set already. */
bool frame_begin_part(frame_reader *reader, const part_place *place);

/* What is left of the part, where the current frame is used up. */
part_place frame_rest_of_part(const frame_reader *reader, const part_place *whole);

/* Whether the part has no more content. False also if that cannot be read. */
bool frame_is_at_end(frame_reader *reader);

/* Checks the next frame, without expanding it. Gives the size of its content, or 0 on failure. */
size_t frame_skip(frame_reader *reader);

/* The same for all that are left. Adds the size of their content to `*size`. */
bool frame_skip_rest(frame_reader *reader, uint64_t *size);

/* Fails if anything is left over but the foot, or if that lacks the part's checksum. */
bool frame_finish_part(frame_reader *reader, uint32_t checksum);

/* Does not free the error. */
void frame_reader_free(frame_reader *reader);

/* Fails, saying how the file is damaged. */
bool frame_damaged(frame_reader *reader, const char *how);

/* What one frame_room was filled with, or NULL. */
const uint8_t *frame_take(frame_reader *reader, size_t size);

/* What one frame_put_integers was given. */
bool frame_get_integers(frame_reader *reader, uint64_t *values, size_t count);

bool frame_get_varint(frame_reader *reader, uint64_t *value);

/* Makes a NUL among the next `size` bytes damage. One search of each frame costs less than one of each string. */
bool frame_expect_strings(frame_reader *reader, uint64_t size);

/* frame_get, where the bytes reach the end of the current frame. */
bool frame_get_slowly(frame_reader *reader, void *bytes, size_t size);

/* Bytes that frame_put was given. */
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
