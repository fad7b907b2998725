/* Retiring and unloading modules. */
#ifndef LOADER_LOAD_UNLOAD_H
#define LOADER_LOAD_UNLOAD_H

#include <sheaf/runtime.h>

/* From now on it goes as soon as nobody holds it. Does nothing to a permanent module. */
void module_retire(sheaf_module *module);

/* The same, and the listeners hear that it was replaced. */
void module_replace(sheaf_module *module);

/* Whether something that it cannot do without is retired. */
bool module_needs_retired(const sheaf_module *module);

/* Unloads the retired modules that nobody holds. During another unloading it does nothing. */
void unload_retired(sheaf_runtime *runtime);

/* The end of a runtime: unloads all, whoever holds them. */
void unload_all(sheaf_runtime *runtime);

#endif
