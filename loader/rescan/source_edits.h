/* A runtime follows the sources that it has compiled, and compiles them anew when they are edited. */
#ifndef LOADER_RESCAN_SOURCE_EDITS_H
#define LOADER_RESCAN_SOURCE_EDITS_H

#include "loader/rescan/catalog_update.h"

/* source_compiled, for a module that the policy has allowed. Its sources are followed from now on, compile or not. */
const sheaf_module_info *sources_code(sheaf_runtime *runtime, const sheaf_module_info *module, sheaf_error **error);

/* Compiles a source file or folder that is in no package, and adds it to the search. */
bool sources_add_bare(sheaf_runtime *runtime, const char *path, sheaf_error **error);

/* Has the next scan find a new build of each that was edited. One that does not compile is logged, and no failure. */
bool sources_rebuild_edited(sheaf_runtime *runtime, scan_extent extent, sheaf_error **error);

/* Whether it is a source module for which another build now stands. */
bool sources_were_rebuilt(const sheaf_runtime *runtime, const sheaf_module_info *module);

void sources_forget_all(sheaf_runtime *runtime);

#endif
