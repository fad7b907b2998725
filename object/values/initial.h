/* The values that fields declare for themselves with `.initial` and `.initial_text`, or that the constructor of a
 * list's struct gives them. */
#ifndef OBJECT_VALUES_INITIAL_H
#define OBJECT_VALUES_INITIAL_H

#include "object/values/fields.h"

/* Whether a zeroed struct of this shape lacks some. */
bool shape_has_initial_values(const sheaf_shape *shape);

/* Puts them into `count` structs that lie one after the other, and leaves the other fields as they are. False when
 * memory runs out. */
bool set_initial_values(value_store store, const sheaf_shape *shape, void *structs, size_t count);

#endif
