/* What is wrong with merged objects together, though each is right by itself. */
#ifndef OBJECT_MERGE_GRAPH_CHECKS_H
#define OBJECT_MERGE_GRAPH_CHECKS_H

#include "object/merge/merge_state.h"

/* Marks the nodes that the result reaches. True if it has bound more references, so that another round is needed. */
bool graph_check(doc_merger *merger, size_t round);

#endif
