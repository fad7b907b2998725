/* The descriptor that tells of changes. Its events are never read for their content: they only say "scan again". */
#ifndef LOADER_RESCAN_WATCH_H
#define LOADER_RESCAN_WATCH_H

#include <sheaf/runtime.h>

/* Watches the folders of a catalog. `has_new_folder` tells whether any of them was not watched before. */
bool watch_catalog(sheaf_runtime *runtime, sheaf_catalog *catalog, bool *has_new_folder, sheaf_error **error);

/* Watches a folder, or the one that a file is in, and likewise where a link leads. `path` is absolute, and need not
 * exist. Without the option `watch` it does nothing. */
bool watch_path(sheaf_runtime *runtime, const char *path, sheaf_error **error);

/* Throws away the events so far, so that the descriptor no longer polls as readable. */
void watch_drain(const sheaf_runtime *runtime);

#endif
