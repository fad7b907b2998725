/* Decides what is compressed, and compresses it. Zstandard is several times slower than a disk's cache on most bytes,
 * and about as fast only on those that it shrinks the most. The choice depends on nothing but the bytes. */
#ifndef ARCHIVE_BINARY_FRAMES_PACKING_H
#define ARCHIVE_BINARY_FRAMES_PACKING_H

#include "base/memory.h"

typedef enum packing_effort {
    PACK_NOTHING,
    PACK_WHERE_IT_PAYS,
    PACK_SMALLEST
} packing_effort;

typedef struct frame_packer {
    const sheaf_allocator *allocator;
    packing_effort effort;
    uint8_t *packed; /* made on first need, like `zstd` */
    struct ZSTD_CCtx_s *zstd;
} frame_packer;

/* `size` is at most FRAME_LIMIT, and for a column at least 256. Both give the size of what they leave in `packed`, or 0
 * if the bytes are to be stored as they are, or on failure. */
size_t pack_column(frame_packer *packer, const uint8_t *bytes, size_t size, sheaf_error **error);
size_t pack_text(frame_packer *packer, const uint8_t *bytes, size_t size, sheaf_error **error);

void packer_free(frame_packer *packer);

#endif
