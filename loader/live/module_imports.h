/* What documents record of the modules that a loaded one is linked to. */
#ifndef LOADER_LIVE_MODULE_IMPORTS_H
#define LOADER_LIVE_MODULE_IMPORTS_H

#include "catalog/shape.h"

/* Gives `level` the imports of a module that is linked. They are copied into `arena`, which remembers a failure. */
void level_record_imports(memory_arena *arena, shape_level *level, const sheaf_module *module);

#endif
