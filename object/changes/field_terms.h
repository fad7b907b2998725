/* Whether values that were recorded under one shape mean the same under another. Nothing is converted or guessed. */
#ifndef OBJECT_CHANGES_FIELD_TERMS_H
#define OBJECT_CHANGES_FIELD_TERMS_H

#include "catalog/shape.h"

/* The same classes, in the same versions. */
bool shapes_have_one_ancestry(const sheaf_shape *a, const sheaf_shape *b);

/* The field of `shape` with the name and the owner of `field`, or NULL. It looks at index `likely` first. */
const sheaf_field *field_named_alike(const sheaf_shape *shape, const sheaf_field *field, size_t likely);

/* The same for a field of `from`, and only if its encoded values mean the same there. */
const sheaf_field *field_in_the_same_terms(const sheaf_shape *from, const sheaf_field *field, const sheaf_shape *to);

/* Whether that holds for all the fields, in their order. */
bool shapes_encode_alike(const sheaf_shape *from, const sheaf_shape *to);

#endif
