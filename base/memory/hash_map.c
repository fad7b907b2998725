/* Open addressing with linear probing, at most half full. */
#include "base/hash_map.h"

#include <string.h>

static uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 32) * 0x9E3779B97F4A7C15U;
    value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9U;
    return value ^ value >> 32;
}

/* Fewer than 8 bytes as a number, by loads that overlap and with no loop. */
static uint64_t short_word(const unsigned char *bytes, size_t size)
{
    if (size < 4)
        return size ? bytes[0] | (uint64_t)bytes[size / 2] << size / 2 * 8 | (uint64_t)bytes[size - 1] << (size - 1) * 8
                    : 0;
    uint32_t low, high;
    memcpy(&low, bytes, sizeof low);
    memcpy(&high, bytes + size - sizeof high, sizeof high);
    return low | (uint64_t)high << (size - sizeof high) * 8;
}

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = mix(seed) + size;
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = mix(hash ^ word);
    }
    return mix(hash ^ short_word(next, size));
}

uint64_t hash_text(uint64_t seed, const char *text)
{
    return hash_bytes(seed, text, strlen(text));
}

/* The table's own address goes in, so that a file cannot choose keys that all land together. */
static size_t home(const hash_map *map, uint64_t key)
{
    return mix(key + (uintptr_t)map->slots) & (map->capacity - 1);
}

static size_t after(const hash_map *map, size_t index)
{
    return (index + 1) & (map->capacity - 1);
}

void *hash_map_find(const hash_map *map, uint64_t key, hash_map_match_fn *match, const void *wanted)
{
    if (map->count == 0)
        return NULL;
    for (size_t i = home(map, key); map->slots[i].value; i = after(map, i))
        if (map->slots[i].key == key && (!match || match(map->slots[i].value, wanted)))
            return map->slots[i].value;
    return NULL;
}

static void place(hash_map *map, hash_map_slot slot)
{
    size_t i = home(map, slot.key);
    while (map->slots[i].value)
        i = after(map, i);
    map->slots[i] = slot;
    map->count++;
}

bool hash_map_reserve(const sheaf_allocator *allocator, hash_map *map, size_t total)
{
    if (total <= map->capacity / 2)
        return true;
    if (total > SIZE_MAX / 4)
        return false;
    hash_map grown = {.capacity = 8};
    while (grown.capacity / 2 < total)
        grown.capacity *= 2;
    grown.slots = memory_new(allocator, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value)
            place(&grown, map->slots[i]);
    hash_map_free(allocator, map);
    *map = grown;
    return true;
}

bool hash_map_add(const sheaf_allocator *allocator, hash_map *map, uint64_t key, void *value)
{
    if (!hash_map_reserve(allocator, map, map->count + 1))
        return false;
    place(map, (hash_map_slot){key, value});
    return true;
}

void hash_map_remove(hash_map *map, uint64_t key, const void *value)
{
    if (map->count == 0)
        return;
    size_t hole = home(map, key);
    for (; map->slots[hole].key != key || map->slots[hole].value != value; hole = after(map, hole))
        if (!map->slots[hole].value)
            return;
    size_t mask = map->capacity - 1;
    for (size_t i = after(map, hole); map->slots[i].value; i = after(map, i)) {
        if (((i - home(map, map->slots[i].key)) & mask) >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole] = (hash_map_slot){0};
    map->count--;
}

void hash_map_free(const sheaf_allocator *allocator, hash_map *map)
{
    memory_free(allocator, map->slots);
    *map = (hash_map){0};
}
