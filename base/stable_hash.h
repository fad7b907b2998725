/* A hash that is the same in every process and every release, for what is stored or named by it. Anyone can make it
 * collide, so it is not for the keys of a hash_map. */
#ifndef BASE_STABLE_HASH_H
#define BASE_STABLE_HASH_H

#include <stddef.h>
#include <stdint.h>

uint64_t stable_hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t stable_hash_text(uint64_t seed, const char *text);

/* Lets each bit bear on all. No two numbers give the same. */
static inline uint64_t hash_mix(uint64_t value)
{
    value = (value ^ value >> 32) * 0x9E3779B97F4A7C15U;
    value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9U;
    return value ^ value >> 32;
}

#endif
