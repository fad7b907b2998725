/* Listing the conflicts over objects. */
#ifndef OBJECT_MERGE_MERGE_CONFLICTS_H
#define OBJECT_MERGE_MERGE_CONFLICTS_H

#include "object/merge/merge_state.h"

/* With the object on each side, and no field. */
sheaf_conflict conflict_over(const doc_merger *merger, const merge_node *node, sheaf_conflict_kind kind,
                             const char *reason);

/* Gives it the fields that stand for these stored ones, of which any may be NULL. */
void conflict_set_fields(sheaf_conflict *conflict, const sheaf_field *const stored[MERGE_SIDES]);

void conflicts_sort(sheaf_conflicts *conflicts);

#endif
