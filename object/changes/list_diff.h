/* Where two lists differ, in time that follows their length. The answer is always right, and for lists that were edited
 * in a few places also short; it is not always the shortest. */
#ifndef OBJECT_CHANGES_LIST_DIFF_H
#define OBJECT_CHANGES_LIST_DIFF_H

#include "base/vector.h"
#include "object/changes/change_record.h"

/* Items of the old list, and those that stand in their place in the new one. */
typedef struct list_span {
    size_t starts[SIDES], counts[SIDES];
} list_span;

typedef VECTOR(list_span) span_vector;

typedef struct list_pair {
    size_t counts[SIDES];
    /* How many items are equal in a row from these two on, up to `limit`. */
    size_t (*equal_run)(void *context, size_t old_index, size_t new_index, size_t limit);
    uint64_t (*hash)(void *context, int side, size_t index); /* NULL where nothing moves, as in a C array */
    void *context;
} list_pair;

/* Fills an empty vector, in the order of the lists. False when memory runs out. */
bool list_diff(const sheaf_allocator *allocator, const list_pair *pair, span_vector *spans);

#endif
