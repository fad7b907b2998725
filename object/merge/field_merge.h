/* Merging an object field by field. */
#ifndef OBJECT_MERGE_FIELD_MERGE_H
#define OBJECT_MERGE_FIELD_MERGE_H

#include "object/merge/shape_merge.h"

/* Sets `node->merged`, by a plan that can merge. False if the fields make no shape together, or the merge has failed.
 */
bool fields_merge(doc_merger *merger, merge_node *node, const shape_plan *plan);

/* Whether a side's object differs from the base's in more than its terms, by a plan that has that side for both. */
bool fields_are_edited(doc_merger *merger, const merge_node *node, merge_side side, const shape_plan *plan);

#endif
