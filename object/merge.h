/* The part of a merge that concerns objects, and what the floor above shares with it to merge the rest. */
#ifndef OBJECT_MERGE_H
#define OBJECT_MERGE_H

#include "base/arena.h"
#include "base/blob.h"
#include "base/vector.h"

#include <sheaf/merge.h>

typedef enum merge_side {
    BASE,
    OURS,
    THEIRS,
    MERGE_SIDES
} merge_side;

typedef struct merge_request {
    const sheaf_doc *docs[MERGE_SIDES]; /* the base may be NULL */
    merge_side winner;
    const char *link_folders[MERGE_SIDES]; /* that the paths of their links are taken to start at */
} merge_request;

static inline merge_side other_side(merge_side side)
{
    return side == OURS ? THEIRS : OURS;
}

/* What the three have of one thing. */
typedef struct three_way {
    bool is_changed[MERGE_SIDES]; /* against the base */
    bool sides_agree;
} three_way;

static inline bool three_way_conflicts(three_way changes)
{
    return changes.is_changed[OURS] && changes.is_changed[THEIRS] && !changes.sides_agree;
}

/* The side that the result has it from. */
static inline merge_side three_way_choose(three_way changes, merge_side winner)
{
    return changes.is_changed[winner] || !changes.is_changed[other_side(winner)] ? winner : other_side(winner);
}

struct sheaf_conflicts {
    memory_arena arena; /* it has failed if any conflict is missing */
    VECTOR(sheaf_conflict) all;
};

sheaf_conflicts *conflicts_new(const sheaf_allocator *allocator, sheaf_error **error);

/* Copies its names and texts, but not the reason. */
void conflicts_add(sheaf_conflicts *conflicts, sheaf_conflict conflict);

/* Their size and hash, as the text of a conflict's side. NULL if they cannot be read. */
const char *conflicts_describe_bytes(sheaf_conflicts *conflicts, shared_blob *content, sheaf_error **error);

/* A document of bare placeholders, with the options that ours was opened with. It allows placeholders in any case. */
sheaf_doc *merge_objects(const merge_request *request, sheaf_conflicts *conflicts, sheaf_error **error);

#endif
