/* The edits that Sheaf and SQLite both make: each changes one value of a part that is picked at random. */
#ifndef BENCH_EDITING_EDITS_H
#define BENCH_EDITING_EDITS_H

#include "bench/scene/recipe.h"

enum {
    QUICK_EDITS = 2001,
    SLOW_EDITS = 31, /* where each reads the whole document */
    SYNCED_EDITS = 301
};

static inline size_t edited_part(const recipe *scene, size_t edit)
{
    return scramble(edit) % scene->count;
}

/* No part starts with such a value. */
static inline double edited_value(size_t edit)
{
    return -1.0 - (double)edit;
}

#endif
