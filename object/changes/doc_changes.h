/* The changes that turn one document into another. */
#ifndef OBJECT_CHANGES_DOC_CHANGES_H
#define OBJECT_CHANGES_DOC_CHANGES_H

#include "object/change_set.h"
#include "object/changes/field_diff.h"

/* Adds the records of the roots, and then those of each object by rising id. An object that both documents store in the
 * same shape has records of its fields; any other, and an attachment whose bytes differ, has one record of itself.
 * Unreachable objects count, and no hook runs. */
bool changes_between_in_style(sheaf_changes *changes, const sheaf_doc *before, const sheaf_doc *after,
                              record_style style, sheaf_error **error);

static inline bool changes_between(sheaf_changes *changes, const sheaf_doc *before, const sheaf_doc *after,
                                   sheaf_error **error)
{
    return changes_between_in_style(changes, before, after, STYLE_SHORTEST, error);
}

#endif
