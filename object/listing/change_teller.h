/* Telling a program of one change after another. It keeps the object and the path that they are in. */
#ifndef OBJECT_LISTING_CHANGE_TELLER_H
#define OBJECT_LISTING_CHANGE_TELLER_H

#include "base/hash_map.h"
#include "object/changes/change_record.h"
#include "object/listing/encoded_values.h"

#define NO_INDEX SIZE_MAX

typedef struct told_step {
    const sheaf_field *field;
    size_t index; /* or NO_INDEX, for a whole text */
} told_step;

typedef struct change_teller {
    sheaf_change_fn *changed;
    void *context;
    const sheaf_doc *docs[SIDES]; /* in which ids are looked up; NULL if there are none */
    bool goes_by_position;        /* the program knows nothing of items, and is told only of values */
    memory_arena arena;           /* it has failed if memory ran out */

    uint64_t id;
    const sheaf_shape *shapes[SIDES];
    told_step steps[SHAPE_MAX_NESTING + 1];
    size_t depth;

    hash_map matches; /* see shape_compare_cached */
    buffer path, texts[SIDES];
    bool is_stopped; /* by the program, or by a lack of memory */
} change_teller;

/* Completes the change with the object and the path. */
void tell_change(change_teller *teller, sheaf_change change);

/* The same, with the values of these items. One that is a struct, or is absent, has none. */
void tell_of_items(change_teller *teller, sheaf_change change, const encoded_item items[SIDES]);

/* Gives `has_memory`, and stops if that is false. */
bool teller_check_memory(change_teller *teller, bool has_memory);

void teller_release(change_teller *teller);

#endif
