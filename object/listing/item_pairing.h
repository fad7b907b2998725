/* Of the items that leave a list and those that enter it: which are one item, moved or edited. */
#ifndef OBJECT_LISTING_ITEM_PAIRING_H
#define OBJECT_LISTING_ITEM_PAIRING_H

#include "base/vector.h"
#include "object/changes/change_record.h"
#include "object/listing/encoded_values.h"

typedef struct spliced_item {
    encoded_item item;
    size_t splice;                /* the number of the one that has it */
    struct spliced_item *partner; /* on the other side, or NULL */
    bool has_moved;               /* it equals its partner */

    struct spliced_item *next_alike; /* the pairing's own */
} spliced_item;

/* By rising index. */
typedef VECTOR(spliced_item) spliced_items;

/* Pairs equal items, as moves. False when memory runs out, as for the next. */
bool pair_equal_items(const sheaf_allocator *allocator, spliced_items sides[SIDES]);

/* Pairs those that are left of a dictionary's entries, by their keys. */
bool pair_entries_by_key(const sheaf_allocator *allocator, spliced_items sides[SIDES]);

/* Pairs those that are left within each splice, in their order. */
void pair_items_in_place(spliced_items sides[SIDES]);

#endif
