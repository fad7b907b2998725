/* Source modules: compiled on first need, and kept in the user's cache under the key of all that went into them. */
#ifndef LOADER_BUILD_SOURCE_MODULE_H
#define LOADER_BUILD_SOURCE_MODULE_H

#include "catalog/description.h"

/* Describes the compiled code of a source package, which declares just what its class list says. None of it has run.
 * Release it with sheaf_module_info_unref. */
const sheaf_module_info *source_compiled(const sheaf_allocator *allocator, const sheaf_module_info *module,
                                         const char *const *flags, sheaf_error **error);

#endif
