/* From the three documents to the nodes of a merge. */
#ifndef OBJECT_MERGE_MERGE_NODES_H
#define OBJECT_MERGE_MERGE_NODES_H

#include "object/merge/merge_state.h"

/* Makes the nodes, and finds in which of them each side differs. */
void nodes_read(doc_merger *merger);

#endif
