/* How the fields of an object's three shapes go together, and which shape the result has. */
#ifndef OBJECT_MERGE_SHAPE_MERGE_H
#define OBJECT_MERGE_SHAPE_MERGE_H

#include "object/merge/merge_state.h"

/* One field, under whatever names and types the three have it. */
typedef struct field_row {
    const sheaf_field *fields[MERGE_SIDES]; /* NULL where a side lacks it, but not on both */
    merge_side terms;                       /* the side whose name and type the result has */
    sheaf_field target;                     /* those, at the offset 0 */
    field_match pairs[MERGE_SIDES];         /* into the target */
    size_t group;                           /* the row of the list that it is a kept list of; otherwise its own */
} field_row;

typedef struct shape_plan {
    const sheaf_shape *shapes[MERGE_SIDES];
    bool is_same[MERGE_SIDES][MERGE_SIDES];
    merge_side newer;  /* the side with the later release, or else the one that has changed its shape */
    bool hints_differ; /* between the two sides */

    /* From plan_complete on. */
    bool is_complete;
    bool can_merge;              /* field by field */
    sheaf_conflict_kind trouble; /* if it cannot */
    bool is_past_base;           /* a migration lies between the base and both sides, so the rows leave the base out */
    sheaf_shape ancestry;        /* only its levels */
    field_row *rows;
    size_t row_count;
} shape_plan;

/* Any of the shapes may be NULL. It is made only once, and is NULL when memory runs out. */
shape_plan *plan_of_shapes(doc_merger *merger, const sheaf_shape *base, const sheaf_shape *ours,
                           const sheaf_shape *theirs);

static inline shape_plan *plan_of_node(doc_merger *merger, const merge_node *node)
{
    return plan_of_shapes(merger, node->in[BASE].stored.shape, node->in[OURS].stored.shape,
                          node->in[THEIRS].stored.shape);
}

/* For a plan that has both sides. False when memory runs out. */
bool plan_complete(doc_merger *merger, shape_plan *plan);

#endif
