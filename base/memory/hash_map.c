/* Open addressing with linear probing, at most half full. */
#include "base/hash_map.h"

#include <assert.h>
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
    if (size == 0)
        return 0;
    if (size < 4)
        return bytes[0] | (uint64_t)bytes[size / 2] << size / 2 * 8 | (uint64_t)bytes[size - 1] << (size - 1) * 8;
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

/* Where the search for a key begins. The slots' address is mixed in, so that a file cannot choose keys that all land
 * together. */
static size_t first_slot(const hash_map *map, uint64_t key)
{
    return mix(key + (uintptr_t)map->slots) & (map->capacity - 1);
}

static size_t next_slot(const hash_map *map, size_t index)
{
    return (index + 1) & (map->capacity - 1);
}

void *hash_map_find(const hash_map *map, uint64_t key, hash_map_match_fn *match, const void *wanted)
{
    if (map->count == 0)
        return NULL;
    for (size_t i = first_slot(map, key); map->slots[i].value; i = next_slot(map, i)) {
        const hash_map_slot *slot = &map->slots[i];
        if (slot->key != key)
            continue;
        if (!match || match(slot->value, wanted))
            return slot->value;
    }
    return NULL;
}

static void insert_slot(hash_map *map, hash_map_slot slot)
{
    size_t i = first_slot(map, slot.key);
    while (map->slots[i].value)
        i = next_slot(map, i);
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
            insert_slot(&grown, map->slots[i]);
    assert(grown.count == map->count);
    hash_map_free(allocator, map);
    *map = grown;
    return true;
}

bool hash_map_add(const sheaf_allocator *allocator, hash_map *map, uint64_t key, void *value)
{
    assert(value); /* NULL marks an empty slot */
    if (!hash_map_reserve(allocator, map, map->count + 1))
        return false;
    insert_slot(map, (hash_map_slot){key, value});
    return true;
}

void hash_map_remove(hash_map *map, uint64_t key, const void *value)
{
    if (map->count == 0)
        return;
    assert(map->count <= map->capacity / 2); /* so an empty slot ends each of the loops */
    size_t hole = first_slot(map, key);
    while (map->slots[hole].key != key || map->slots[hole].value != value) {
        if (!map->slots[hole].value)
            return;
        hole = next_slot(map, hole);
    }
    /* An empty slot ends a search, so each later value whose search passes through the hole moves into it. */
    size_t mask = map->capacity - 1;
    for (size_t i = next_slot(map, hole); map->slots[i].value; i = next_slot(map, i)) {
        size_t past_first_slot = (i - first_slot(map, map->slots[i].key)) & mask;
        size_t past_hole = (i - hole) & mask;
        if (past_first_slot >= past_hole) {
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
