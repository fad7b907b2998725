/* A part of objects.bin is a stream of bytes, cut into frames that are checked and compressed one by one:
 *
 *   uint32 stored size, uint32 true size, uint32 CRC-32, the stored bytes (zstd if the sizes differ)
 *
 * The CRC starts from the part's seed and covers the sizes and the stored bytes. A frame mostly holds one
 * column, so each can be compressed or not as it deserves. Both ends remember a failure, to be checked once. */
#ifndef ARCHIVE_BINARY_FRAMES_FRAMES_H
#define ARCHIVE_BINARY_FRAMES_FRAMES_H

#include "archive/binary/binary_format.h"

#include <libdeflate.h>

/* The three words above. */
typedef struct frame_header {
    uint32_t stored_size, size, crc;
} frame_header;

enum {
    FRAME_HEADER = sizeof(frame_header),
    FRAME_TARGET = 128 << 10,                         /* a frame is closed once it has this much */
    FRAME_LIMIT = FRAME_TARGET + 32 + RUN_LENGTH * 8, /* but a run of numbers is never cut */
    FRAME_SLACK = 16                                  /* short values are moved a whole word at a time */
};

static inline uint32_t frame_crc(uint32_t seed, const frame_header *header, const void *stored)
{
    uint32_t crc = libdeflate_crc32(seed, header, offsetof(frame_header, crc));
    return libdeflate_crc32(crc, stored, header->stored_size);
}

/* The checksum of a part's frames starts as 0, and takes each in this way. */
static inline uint32_t frames_crc_add(uint32_t crc, const frame_header *header)
{
    return libdeflate_crc32(crc, &header->crc, sizeof header->crc);
}

#endif
