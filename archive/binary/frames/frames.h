/* A part of objects.bin is a stream of bytes, cut into frames that are checked and compressed one by one:
 *
 *   uint32 stored size, uint32 true size, uint32 CRC-32, the stored bytes (zstd if the sizes differ)
 *
 * The CRC starts from the part's seed and covers the sizes and the stored bytes. A column that is compressed has
 * frames of its own. Both ends remember a failure, to be checked once. */
#ifndef ARCHIVE_BINARY_FRAMES_FRAMES_H
#define ARCHIVE_BINARY_FRAMES_FRAMES_H

#include "archive/binary/binary_format.h"

#include <libdeflate.h>
#include <zlib.h>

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

/* What a frame's CRC has come to before the stored bytes. */
static inline uint32_t frame_crc_of_sizes(uint32_t seed, const frame_header *header)
{
    return libdeflate_crc32(seed, header, offsetof(frame_header, crc));
}

static inline uint32_t frame_crc(uint32_t seed, const frame_header *header, const void *stored)
{
    return libdeflate_crc32(frame_crc_of_sizes(seed, header), stored, header->stored_size);
}

/* Continues `crc` over bytes that are known to take a CRC from `from` to `to`. A zip wants one CRC of all objects.bin,
 * and this derives it from the frames' without reading them again, unless they are so few that reading is quicker. */
static inline uint32_t crc_continue(uint32_t crc, const void *bytes, size_t size, uint32_t from, uint32_t to)
{
    if (size < 4096)
        return libdeflate_crc32(crc, bytes, size);
    return (uint32_t)crc32_combine(crc ^ from, to, (z_off_t)size);
}

/* The checksum of a part's frames starts as 0, and takes each in this way. */
static inline uint32_t frames_crc_add(uint32_t crc, const frame_header *header)
{
    return libdeflate_crc32(crc, &header->crc, sizeof header->crc);
}

#endif
