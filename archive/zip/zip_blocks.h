/* Checksums for the blocks of a stored entry, so that a part can be checked without the rest. They are the values
 * that the entry's own CRC has on its way, so they cost a writer nothing. docs/format-container.md has their field. */
#ifndef ARCHIVE_ZIP_ZIP_BLOCKS_H
#define ARCHIVE_ZIP_ZIP_BLOCKS_H

#include "archive/zip/zip_format.h"
#include "base/arena.h"
#include "base/buffer.h"
#include "base/vector.h"

/* Follows the bytes of one entry. Free it with memory_free(allocator, summer.crcs.items). */
typedef struct block_summer {
    uint64_t size; /* so far */
    uint32_t crc;  /* likewise */
    unsigned shift;
    VECTOR(uint32_t) crcs;
} block_summer;

void block_summer_start(block_summer *summer);

/* False if memory runs out. */
bool block_summer_add(block_summer *summer, const sheaf_allocator *allocator, const void *bytes, size_t size);

/* Adds the whole extra field, unless the entry is one block. */
void zip_blocks_add_field(buffer *out, const zip_entry_info *info);

/* Sets `info->blocks` from the content of such a field, unless that is damaged or was made for other bytes. False if
 * memory runs out. */
bool zip_blocks_parse_field(zip_entry_info *info, memory_arena *arena, const uint8_t *content, size_t size);

#endif
