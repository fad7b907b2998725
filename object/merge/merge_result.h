/* The last step of a merge. */
#ifndef OBJECT_MERGE_MERGE_RESULT_H
#define OBJECT_MERGE_MERGE_RESULT_H

#include "object/merge/merge_state.h"

/* Gives `merger->result` a bare placeholder for each node that is reached. */
void result_build(doc_merger *merger);

#endif
