/* The steps of a merge, in their order. merge_state.h tells which file has each. */
#ifndef OBJECT_MERGE_MERGE_STEPS_H
#define OBJECT_MERGE_MERGE_STEPS_H

#include "object/merge/merge_state.h"

/* Makes the nodes, and finds in which of them each side differs. */
void nodes_read(doc_merger *merger);

/* Once, for each node: lists a conflict if one side has deleted what the other has edited, or over its bytes. */
void node_check(doc_merger *merger, merge_node *node);

/* In each round. They set `node->merged`, and `merger->root`. */
void node_merge(doc_merger *merger, merge_node *node);
void root_merge(doc_merger *merger);

/* Marks the nodes that the result reaches. True if it has bound more references, so that another round is needed. */
bool graph_check(doc_merger *merger, size_t round);

/* Gives `merger->result` a bare placeholder for each node that is reached. */
void result_build(doc_merger *merger);

#endif
