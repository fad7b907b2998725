/* Sorting objects. */
#ifndef OBJECT_GRAPH_SORT_H
#define OBJECT_GRAPH_SORT_H

#include "base/memory.h"

/* By rising id. False when memory runs out. */
bool objects_sort(const sheaf_allocator *allocator, void **objects, size_t count);

#endif
