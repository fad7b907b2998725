/* Keeping a runtime's catalog up to date, and retiring the loaded modules that a change on disk has replaced. */
#ifndef LOADER_RESCAN_CATALOG_UPDATE_H
#define LOADER_RESCAN_CATALOG_UPDATE_H

#include <sheaf/runtime.h>

typedef enum scan_extent {
    SCAN_IF_FOLDERS_CHANGED, /* one stat for each search folder; misses a file that was rewritten in place */
    SCAN_EVERY_FILE
} scan_extent;

/* Brings the runtime's `catalog` up to date. It may run listeners and hooks. */
bool runtime_update_catalog(sheaf_runtime *runtime, scan_extent extent, sheaf_error **error);

#endif
