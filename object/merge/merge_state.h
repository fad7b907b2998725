/* A merge in progress. It has a *node* for each object that any of the three documents would save. Until the result is
 * built, all values stay where they are or are put together in an arena, and their references point into those three.
 *
 *   merge_nodes.c    reads the documents, and tells which objects are the same
 *   node_merge.c     merges one object, by the plan that shape_merge.c makes for its three shapes
 *   graph_checks.c   finds what is wrong with the objects together, and binds their references to the winner's
 *   merge_result.c   builds the document
 *
 * The second and the third take turns until nothing is wrong. */
#ifndef OBJECT_MERGE_MERGE_STATE_H
#define OBJECT_MERGE_MERGE_STATE_H

#include "object/changes/value_coding.h"
#include "object/merge.h"
#include "object/stored/stored_view.h"

typedef struct stored_struct {
    const sheaf_shape *shape; /* NULL where there is no such object */
    const void *values;
} stored_struct;

/* How an object hangs in one of the documents. */
typedef struct node_in_side {
    stored_struct stored;
    const void *object;        /* NULL also for a lost and found that only the others have */
    struct merge_node *holder; /* the first that reaches it; NULL for a root */
    struct merge_node *owner;  /* one of them, or NULL */
    uint32_t owner_count;
    uint32_t note; /* see node_notes */
} node_in_side;

typedef struct merge_node {
    uint64_t id;
    node_in_side in[MERGE_SIDES];
    stored_struct merged;
    void *result;
    uint64_t noted_in;
    uint32_t owner_count; /* in the result */
    three_way fields, content;
    bool is_reached;
    bool has_two_shapes; /* ours and theirs */
    bool is_split;       /* the other side has given its id to an unrelated object */

    /* What conflicts have decided. None is ever taken back. */
    bool is_contested;          /* one side has deleted it, and the references to it are as the winner has them */
    bool is_deleted_and_edited; /* and contested for that reason */
    bool has_winners_owners;
    bool has_winners_class; /* it is the winner's object, and references that want the loser's class are left out */
    bool is_pinned;         /* the winner's holder keeps it */
} merge_node;

typedef VECTOR(merge_node *) node_vector;

typedef struct side_reading {
    const sheaf_doc *doc;
    const char *link_folder; /* as in the request */
    view_set views;
    object_map positions; /* in `nodes`, plus one */
    node_vector nodes;    /* each after its holder */
    merge_node *root;
    value_encoder encoder;
} side_reading;

typedef struct doc_merger {
    merge_side winner, loser;
    side_reading sides[MERGE_SIDES];
    sheaf_doc *result;
    sheaf_error *error;

    memory_arena arena; /* it has failed if memory ran out anywhere */
    node_vector nodes;
    hash_map nodes_by_id;
    merge_node *root, *lost_and_found;
    hash_map plans, merged_shapes;
    struct shape_plan *last_plan;

    buffer encoded;
    bool met_split_node; /* while encoding */
    uint64_t noting;
    bool has_bound_references; /* some node has one of the marks that conflicts leave */

    sheaf_conflicts *conflicts;

    /* Of the present round alone. */
    memory_arena values;
    sheaf_conflicts *round_conflicts;
} doc_merger;

static inline bool merger_has_failed(const doc_merger *merger)
{
    return merger->error || merger->arena.failed || merger->values.failed;
}

/* Passes on whether an allocation has succeeded. */
static inline bool merger_got_memory(doc_merger *merger, bool succeeded)
{
    merger->arena.failed |= !succeeded;
    return succeeded;
}

static inline bool node_is_in(const merge_node *node, merge_side side)
{
    return node->in[side].stored.shape != NULL;
}

static inline bool node_is_deleted_by(const merge_node *node, merge_side side)
{
    return node_is_in(node, BASE) && !node_is_in(node, side);
}

/* A node has a number for each side, for whatever is being worked out. Raising `merger->noting` makes them all 0. */
static inline node_in_side *node_notes(const doc_merger *merger, merge_node *node)
{
    if (node->noted_in != merger->noting)
        node->in[BASE].note = node->in[OURS].note = node->in[THEIRS].note = 0;
    node->noted_in = merger->noting;
    return node->in;
}

/* For an object of any of the three. NULL for NULL, and for one that its document would not save. */
static inline merge_node *node_of(const doc_merger *merger, const void *object)
{
    for (const side_reading *side = merger->sides; side < merger->sides + MERGE_SIDES; side++) {
        uint32_t position = side->doc ? object_map_get(&side->positions, &side->doc->heap, object) : 0;
        if (position)
            return side->nodes.items[position - 1];
    }
    return NULL;
}

#endif
