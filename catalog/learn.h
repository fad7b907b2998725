/* Reading the names in the files that the index does not know. */
#ifndef CATALOG_LEARN_H
#define CATALOG_LEARN_H

#include "catalog/catalog.h"

/* Sets each entry's `names`, from `pool`, and `is_unsettled`. `began` is when the scan did. False when memory runs
 * out. */
bool entries_learn(arena *pool, catalog_entry *const *entries, size_t count, uint64_t began, bool may_use_thread);

#endif
