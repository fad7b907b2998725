/* Merging the lists whose items have an identity: references by their ids, and a dictionary's entries by their keys. */
#ifndef OBJECT_MERGE_LIST_MERGE_H
#define OBJECT_MERGE_LIST_MERGE_H

#include "object/merge/shape_merge.h"

/* False if the row has to count as one value, or the merge has failed. */
bool references_merge(doc_merger *merger, const merge_node *holder, const field_row *row, value_list *merged);

/* Likewise, for a node that is a dictionary in all three. */
bool dictionary_merge(doc_merger *merger, merge_node *node);

#endif
