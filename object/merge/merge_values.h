/* Comparing and converting the values of the three documents. */
#ifndef OBJECT_MERGE_MERGE_VALUES_H
#define OBJECT_MERGE_MERGE_VALUES_H

#include "object/merge/merge_state.h"

/* Some fields of a struct in one of the documents: mostly one, or all. */
typedef struct side_values {
    merge_side side;
    const sheaf_field *fields;
    size_t count;
    const void *base;
} side_values;

static inline side_values values_of_struct(merge_side side, stored_struct stored)
{
    return (side_values){side, stored.shape->fields, stored.shape->field_count, stored.values};
}

/* Sets up the encoder of a side that has its document. */
void side_begin_encoding(doc_merger *merger, side_reading *side);

/* For fields of the same types. */
bool values_agree(doc_merger *merger, side_values a, side_values b);

uint64_t values_hash(doc_merger *merger, side_values values, uint64_t seed);

/* Turns the values of one field into those of `pair->to`, whose offset is 0. False if any would be lost on the way, or
 * the merge has failed. */
bool values_convert_exactly(doc_merger *merger, side_values *values, const field_match *pair);

typedef void node_fn(void *context, const sheaf_field *field, merge_node *target);

/* Tells `visit` of each reference that leads to a node. */
void values_each_target(const doc_merger *merger, side_values values, node_fn *visit, void *context);

#endif
