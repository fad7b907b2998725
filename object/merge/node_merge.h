/* What becomes of one object, and of the root. */
#ifndef OBJECT_MERGE_NODE_MERGE_H
#define OBJECT_MERGE_NODE_MERGE_H

#include "object/merge/merge_state.h"

/* Once, for each node: lists a conflict if one side has deleted what the other has edited, or over its bytes. */
void node_check(doc_merger *merger, merge_node *node);

/* In each round. They set `node->merged`, and `merger->root`. */
void node_merge(doc_merger *merger, merge_node *node);
void root_merge(doc_merger *merger);

#endif
