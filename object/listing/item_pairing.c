#include "object/listing/item_pairing.h"

#include "base/hash_map.h"

typedef cursor identity_fn(const spliced_item *item);

static cursor whole_item(const spliced_item *item)
{
    return item->item.bytes;
}

static cursor key_of_entry(const spliced_item *entry)
{
    cursor bytes = entry->item.bytes;
    return cursor_counted(&bytes);
}

typedef struct wanted_item {
    identity_fn *identity;
    cursor bytes;
} wanted_item;

static bool is_wanted_item(const void *item, const void *key)
{
    const wanted_item *wanted = key;
    return cursors_equal(wanted->identity(item), wanted->bytes);
}

/* The map has only the first of the items that are alike, so that many of them make no long search. This takes it out,
 * or gives NULL. */
static spliced_item *take_first_alike(hash_map *firsts, identity_fn *identity, const spliced_item *item, uint64_t *hash)
{
    wanted_item wanted = {identity, identity(item)};
    *hash = hash_bytes(0, wanted.bytes.next, wanted.bytes.left);
    spliced_item *first = hash_map_find(firsts, *hash, is_wanted_item, &wanted);
    if (first)
        hash_map_remove(firsts, *hash, first);
    return first;
}

static void pair_up(spliced_item *a, spliced_item *b, bool has_moved)
{
    a->partner = b;
    b->partner = a;
    a->has_moved = b->has_moved = has_moved;
}

static bool pair_alike(const sheaf_allocator *allocator, spliced_items sides[SIDES], identity_fn *identity)
{
    if (sides[OLD_SIDE].count == 0 || sides[NEW_SIDE].count == 0)
        return true;
    hash_map firsts = {0};
    if (!hash_map_reserve(allocator, &firsts, sides[OLD_SIDE].count))
        return false;
    uint64_t hash;
    for (size_t i = sides[OLD_SIDE].count; i-- > 0;) {
        spliced_item *item = &sides[OLD_SIDE].items[i];
        if (item->partner)
            continue;
        item->next_alike = take_first_alike(&firsts, identity, item, &hash);
        hash_map_add(allocator, &firsts, hash, item);
    }
    EACH (item, sides[NEW_SIDE]) {
        spliced_item *first = item->partner ? NULL : take_first_alike(&firsts, identity, item, &hash);
        if (!first)
            continue;
        pair_up(first, item, identity == whole_item);
        if (first->next_alike)
            hash_map_add(allocator, &firsts, hash, first->next_alike);
    }
    hash_map_free(allocator, &firsts);
    return true;
}

bool pair_equal_items(const sheaf_allocator *allocator, spliced_items sides[SIDES])
{
    return pair_alike(allocator, sides, whole_item);
}

bool pair_entries_by_key(const sheaf_allocator *allocator, spliced_items sides[SIDES])
{
    return pair_alike(allocator, sides, key_of_entry);
}

void pair_items_in_place(spliced_items sides[SIDES])
{
    for (size_t i = 0, k = 0; i < sides[OLD_SIDE].count && k < sides[NEW_SIDE].count;) {
        spliced_item *before = &sides[OLD_SIDE].items[i], *after = &sides[NEW_SIDE].items[k];
        if (before->partner || before->splice < after->splice)
            i++;
        else if (after->partner || after->splice < before->splice)
            k++;
        else
            pair_up(before, after, false);
    }
}
