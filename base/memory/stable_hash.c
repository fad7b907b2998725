#include "base/stable_hash.h"

#include <string.h>

/* Fewer than 8 bytes as a number, by loads that overlap and with no loop. */
static uint64_t short_word(const unsigned char *bytes, size_t size)
{
    if (size == 0)
        return 0;
    if (size < 4)
        return bytes[0] | (uint64_t)bytes[size / 2] << size / 2 * 8 | (uint64_t)bytes[size - 1] << (size - 1) * 8;
    uint32_t low, high;
    memcpy(&low, bytes, sizeof low);
    memcpy(&high, bytes + size - sizeof high, sizeof high);
    return low | (uint64_t)high << (size - sizeof high) * 8;
}

uint64_t stable_hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = hash_mix(seed) + size;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_mix(hash ^ word);
    }
    return hash_mix(hash ^ short_word(next, size));
}

uint64_t stable_hash_text(uint64_t seed, const char *text)
{
    return stable_hash_bytes(seed, text, strlen(text));
}
