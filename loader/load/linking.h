/* Filling a module's imports with its exporters' tables. */
#ifndef LOADER_LOAD_LINKING_H
#define LOADER_LOAD_LINKING_H

#include <sheaf/runtime.h>

/* Once the exporters of all modules that load together are set: fills its imports, and shows it the extensions. */
bool module_link(sheaf_module *module, sheaf_error **error);

/* Undoes that, however far it got. */
void module_unlink(sheaf_module *module);

/* A table that the module exports, with at least `size` bytes. Fails only without memory. */
const void *module_export(sheaf_module *module, const char *name, size_t size, sheaf_error **error);

#endif
