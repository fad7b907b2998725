/* Resizing a list for the library itself. Programs have the macros of <sheaf/array.h>. */
#ifndef OBJECT_VALUES_ITEMS_H
#define OBJECT_VALUES_ITEMS_H

#include "catalog/shape.h"

/* sheaf_items_resize, but new structs get their initial values. */
bool list_resize(sheaf_doc *doc, value_list *list, const field_type *type, size_t count);

#endif
