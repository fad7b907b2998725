/* Resizing a list for the library itself. Programs have the macros of <sheaf/array.h>. */
#ifndef OBJECT_VALUES_ITEMS_H
#define OBJECT_VALUES_ITEMS_H

#include "object/stored/carried_list.h"
#include "object/values/value_path.h"

/* What gives a list of `length` items `count`. */
list_splice splice_to_length(size_t length, size_t count);

/* Removes from the list that a path leads to, or inserts into it. New structs get their initial values. */
bool list_splice_at(value_path *path, list_splice splice);

#endif
