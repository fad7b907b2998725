/* Making and closing gaps in a SHEAF_ARRAY. Storage that it outgrows is left to the next collection, so an item that is
 * being added may come from the array itself. */
#ifndef OBJECT_VALUES_LIST_GAP_H
#define OBJECT_VALUES_LIST_GAP_H

#include "catalog/shape.h"

/* Makes room for `count` items at `index`, which are not set. If memory runs out, the document remembers it. */
bool list_open_gap(sheaf_doc *doc, value_list *list, size_t size, size_t alignment, size_t index, size_t count);

void list_close_gap(value_list *list, size_t size, size_t index, size_t count);

#endif
