#include "archive/binary/frames/packing.h"

#include "archive/binary/frames/frames.h"

#include <string.h>
#include <zstd.h>

enum {
    SHORTEST_PACKED_TEXT = 512,
    SHORTEST_TEXT_THAT_PAYS = 4096, /* zstd takes a quarter of a small save, and spares less than a disk block */
    SAMPLES = 4,
    SAMPLE_WORDS = 8,
    SEEN_BITS = 6,
    ZSTD_LEVEL = 1 /* on columns of numbers, the next few levels lose as often as they gain */
};

/* Whether most words of some samples occur in them twice: zeros, initial values, a few choices, a flat picture. */
static bool looks_repetitive(const uint8_t *bytes, size_t size)
{
    uint64_t seen[1 << SEEN_BITS] = {0}, words[SAMPLE_WORDS];
    size_t repeats = 0, step = (size - sizeof words) / (SAMPLES - 1) / sizeof *words * sizeof *words;
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        memcpy(words, bytes + sample * step, sizeof words);
        for (size_t i = 0; i < SAMPLE_WORDS; i++) {
            uint64_t *place = &seen[words[i] * 0x9E3779B97F4A7C15U >> (64 - SEEN_BITS)];
            repeats += *place == words[i];
            *place = words[i];
        }
    }
    return repeats >= SAMPLES * SAMPLE_WORDS * 3 / 4;
}

static size_t pack(frame_packer *packer, const uint8_t *bytes, size_t size, sheaf_error **error)
{
    const size_t capacity = ZSTD_COMPRESSBOUND(FRAME_LIMIT);
    if (!packer->zstd)
        packer->zstd = ZSTD_createCCtx();
    if (!packer->packed)
        packer->packed = memory_raw(packer->allocator, capacity, 1);
    if (!packer->zstd || !packer->packed) {
        fail_memory(error);
        return 0;
    }
    size_t packed_size = ZSTD_compressCCtx(packer->zstd, packer->packed, capacity, bytes, size, ZSTD_LEVEL);
    if (ZSTD_isError(packed_size)) {
        fail_memory(error);
        return 0;
    }
    /* A compressed column cuts the plain frame around it in two, which costs two more headers. */
    return packed_size + 2 * (size_t)FRAME_HEADER < size ? packed_size : 0;
}

size_t pack_column(frame_packer *packer, const uint8_t *bytes, size_t size, sheaf_error **error)
{
    if (packer->effort == PACK_NOTHING)
        return 0;
    if (packer->effort == PACK_WHERE_IT_PAYS && !looks_repetitive(bytes, size))
        return 0;
    return pack(packer, bytes, size, error);
}

size_t pack_text(frame_packer *packer, const uint8_t *bytes, size_t size, sheaf_error **error)
{
    size_t shortest = packer->effort == PACK_SMALLEST ? SHORTEST_PACKED_TEXT : SHORTEST_TEXT_THAT_PAYS;
    if (packer->effort == PACK_NOTHING || size < shortest)
        return 0;
    return pack(packer, bytes, size, error);
}

void packer_free(frame_packer *packer)
{
    ZSTD_freeCCtx(packer->zstd);
    memory_free(packer->allocator, packer->packed);
}
