/* Hash maps. A zeroed one is empty. Values are pointers and never NULL. */
#ifndef BASE_HASH_MAP_H
#define BASE_HASH_MAP_H

#include "base/memory.h"

typedef struct hash_map_slot {
    uint64_t key;
    void *value; /* NULL in an empty slot */
} hash_map_slot;

typedef struct hash_map {
    hash_map_slot *slots; /* `capacity` of them, for those who want to see every value */
    size_t count, capacity;
} hash_map;

/* Whether `value` is the one wanted, among those that were added under one hash. */
typedef bool hash_map_match_fn(const void *value, const void *wanted);

/* These depend on a secret of the process, so a file cannot choose keys that collide. Nothing that is saved or shown
 * may depend on them, nor on the order of a map's slots; see stable_hash.h. */
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);

/* A key is either the identity itself, such as an id or an address, and then `match` is NULL; or a hash. */
void *hash_map_find(const hash_map *map, uint64_t key, hash_map_match_fn *match, const void *wanted);

/* Does not look for an earlier value under the key. Cannot fail where hash_map_reserve has made room. */
bool hash_map_add(const sheaf_allocator *allocator, hash_map *map, uint64_t key, void *value);

/* Makes room for `total` values in all. */
bool hash_map_reserve(const sheaf_allocator *allocator, hash_map *map, size_t total);

/* Asks for the memory that a later call with this key will read, so that the cache misses of many overlap. */
enum {
    HASH_MAP_LOOK_AHEAD = 16 /* calls */
};
void hash_map_prefetch(const hash_map *map, uint64_t key);

/* Does nothing if that value is not there under that key. */
void hash_map_remove(hash_map *map, uint64_t key, const void *value);
void hash_map_free(const sheaf_allocator *allocator, hash_map *map);

/* For a key that is the identity itself. */
static inline void *hash_map_get(const hash_map *map, uint64_t key)
{
    return hash_map_find(map, key, NULL, NULL);
}

#endif
