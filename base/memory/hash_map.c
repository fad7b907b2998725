/* Open addressing with linear probing, at most half full. */
#include "base/hash_map.h"

#include "base/stable_hash.h"

#include <assert.h>
#include <pthread.h>
#include <sodium/randombytes.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/auxv.h>
#include <xxhash.h>

/* Random, and the same for as long as the process runs. */
static struct {
    unsigned char for_bytes[XXH3_SECRET_SIZE_MIN];
    uint64_t for_seeds, for_slots;
} secret;
static atomic_bool has_secret;

/* From the 16 random bytes that the kernel gives each process, since asking for those cannot fail or wait. */
static void make_secret(void)
{
    unsigned char seed[randombytes_SEEDBYTES] = {0};
    memcpy(seed, (const void *)getauxval(AT_RANDOM), 16);
    randombytes_buf_deterministic(&secret, sizeof secret, seed);
    atomic_store_explicit(&has_secret, true, memory_order_release);
}

static inline void ensure_secret(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!atomic_load_explicit(&has_secret, memory_order_acquire))
        pthread_once(&once, make_secret);
}

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    ensure_secret();
    return hash_mix(seed ^ secret.for_seeds) +
           XXH3_64bits_withSecret(bytes, size, secret.for_bytes, sizeof secret.for_bytes);
}

uint64_t hash_text(uint64_t seed, const char *text)
{
    return hash_bytes(seed, text, strlen(text));
}

/* Where the search for a key begins. The secret keeps a file from choosing ids that all land together, and the slots'
 * address keeps one map's order from crowding another that is filled from it. */
static size_t first_slot(const hash_map *map, uint64_t key)
{
    return hash_mix((key ^ secret.for_slots) + (uintptr_t)map->slots) & (map->capacity - 1);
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

void hash_map_prefetch(const hash_map *map, uint64_t key)
{
    if (map->slots)
        __builtin_prefetch(&map->slots[first_slot(map, key)]);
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
    ensure_secret();
    hash_map grown = {.capacity = 8};
    while (grown.capacity / 2 < total)
        grown.capacity *= 2;
    grown.slots = memory_new(allocator, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++) {
        const hash_map_slot *later = &map->slots[(i + 2 * HASH_MAP_LOOK_AHEAD) & (map->capacity - 1)];
        hash_map_prefetch(&grown, later->key);
        if (map->slots[i].value)
            insert_slot(&grown, map->slots[i]);
    }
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
