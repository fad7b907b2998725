/* Reading the names in the files that the index does not know. */
#ifndef CATALOG_SCAN_NAME_READING_H
#define CATALOG_SCAN_NAME_READING_H

#include "catalog/scan/catalog.h"

/* Sets each entry's `names`, from `arena`, and `may_have_changed`. `began` is when the scan did. False when memory runs
 * out. */
bool entries_read_names(memory_arena *arena, catalog_entry *const *entries, size_t count, uint64_t began,
                        bool may_use_thread);

#endif
