/* Whether a reference that one side has made suits what the other side has made of the field, or of its target. No
 * module is at hand, so classes are known by their names and earlier names alone. */
#ifndef OBJECT_MERGE_TARGET_CLASSES_H
#define OBJECT_MERGE_TARGET_CLASSES_H

#include "object/merge/merge_values.h"

/* For values that have been given another side's type. */
bool targets_suit(const doc_merger *merger, side_values values);

/* Whether one of the sides has the object as what the field wants, and `shape` is no longer that. */
bool target_has_left_class(const merge_node *target, const sheaf_shape *shape, const sheaf_field *field);

#endif
