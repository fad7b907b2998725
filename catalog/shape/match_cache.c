#include "catalog/match.h"

static bool is_match_of(const void *value, const void *wanted)
{
    const shape_match *match = value;
    const sheaf_shape *const *shapes = wanted;
    return match->from == shapes[0] && match->to == shapes[1];
}

const shape_match *shape_compare_cached(memory_arena *arena, hash_map *cache, const sheaf_shape *from,
                                        const sheaf_shape *to)
{
    const sheaf_shape *shapes[] = {from, to};
    uint64_t hash = hash_bytes(0, shapes, sizeof shapes);
    const shape_match *match = hash_map_find(cache, hash, is_match_of, shapes);
    if (match)
        return match;
    match = shape_compare(arena, from, to);
    if (match && hash_map_add(&arena->allocator, cache, hash, (void *)match))
        return match;
    arena->failed = true;
    return NULL;
}
