/* Resizing a list for the library itself. Programs have the macros of <sheaf/array.h>. */
#ifndef OBJECT_VALUES_ITEMS_H
#define OBJECT_VALUES_ITEMS_H

#include "object/values/value_path.h"

/* sheaf_items_resize for the list that a path leads to, but new structs get their initial values. */
bool list_resize(value_path *path, size_t count);

#endif
