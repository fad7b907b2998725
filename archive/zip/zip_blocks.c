#include "archive/zip/zip_blocks.h"

#include <libdeflate.h>

enum {
    LEAST_SHIFT = 16,
    MOST_BLOCKS = 8192, /* their checksums take half of the room that an entry has for extra fields */
    CRC_SIZE = sizeof(uint32_t)
};

void block_summer_start(block_summer *summer)
{
    summer->size = summer->crcs.count = summer->crc = 0;
    summer->shift = LEAST_SHIFT;
}

static void double_block_size(block_summer *summer)
{
    summer->shift++;
    summer->crcs.count /= 2;
    for (size_t i = 0; i < summer->crcs.count; i++)
        summer->crcs.items[i] = summer->crcs.items[2 * i + 1];
}

bool block_summer_add(block_summer *summer, const sheaf_allocator *allocator, const void *bytes, size_t size)
{
    for (const char *next = bytes; size > 0;) {
        bool starts_another_block = summer->size >> summer->shift > summer->crcs.count;
        if (starts_another_block && !VECTOR_PUSH(allocator, summer->crcs, summer->crc))
            return false;
        if (summer->crcs.count == MOST_BLOCKS)
            double_block_size(summer);
        uint64_t block_end = (uint64_t)(summer->crcs.count + 1) << summer->shift;
        size_t piece = MIN(size, block_end - summer->size);
        summer->crc = libdeflate_crc32(summer->crc, next, piece);
        summer->size += piece;
        next += piece;
        size -= piece;
    }
    return true;
}

/* Ends the field. It starts from the entry's CRC, since some tools keep extra fields when they replace the content. */
static uint32_t seal_of(const zip_entry_info *info, uint8_t shift, const void *crcs, size_t count)
{
    return libdeflate_crc32(libdeflate_crc32(info->crc, &shift, sizeof shift), crcs, count * CRC_SIZE);
}

void zip_blocks_add_field(buffer *out, const zip_entry_info *info)
{
    const zip_blocks *blocks = &info->blocks;
    if (blocks->count == 0)
        return;
    uint8_t shift = (uint8_t)blocks->shift;
    uint32_t seal = seal_of(info, shift, blocks->crcs, blocks->count);
    uint16_t header[] = {ZIP_FIELD_BLOCKS, (uint16_t)(sizeof shift + blocks->count * CRC_SIZE + sizeof seal)};
    buffer_add(out, header, sizeof header);
    buffer_add(out, &shift, sizeof shift);
    buffer_add(out, blocks->crcs, blocks->count * CRC_SIZE);
    buffer_add(out, &seal, sizeof seal);
}

bool zip_blocks_parse_field(zip_entry_info *info, memory_arena *arena, const uint8_t *content, size_t size)
{
    uint32_t seal;
    if (info->method != ZIP_STORED || info->size == 0 || size <= 1 + sizeof seal || content[0] >= 64)
        return true;
    uint8_t shift = content[0];
    size_t count = (size - 1 - sizeof seal) / CRC_SIZE;
    memcpy(&seal, content + size - sizeof seal, sizeof seal);
    if (count != (info->size - 1) >> shift || seal != seal_of(info, shift, content + 1, count))
        return true;
    uint32_t *crcs = arena_new(arena, count, CRC_SIZE);
    if (!crcs)
        return false;
    memcpy(crcs, content + 1, count * CRC_SIZE);
    info->blocks = (zip_blocks){shift, count, crcs};
    return true;
}
