/* Source modules: compiled on first need, and kept in the user's cache under the key of all that went into them. */
#ifndef LOADER_BUILD_SOURCE_MODULE_H
#define LOADER_BUILD_SOURCE_MODULE_H

#include "catalog/description.h"
#include "loader/build/build_inputs.h"

/* Describes the compiled code of a source package, which declares just what its class list says. None of it has run.
 * Release it with sheaf_module_info_unref. */
const sheaf_module_info *source_compiled(const sheaf_allocator *allocator, const sheaf_module_info *module,
                                         const char *const *flags, sheaf_error **error);

/* Its two steps. The first describes whatever a source file or folder compiles to, perhaps with a fault, and fills
 * `inputs`, which may be NULL, even if it fails. The second releases `code` unless it gives it. */
const sheaf_module_info *source_build(const sheaf_allocator *allocator, const char *sources, const char *const *flags,
                                      build_inputs *inputs, sheaf_error **error);
const sheaf_module_info *source_check(const sheaf_module_info *module, const sheaf_module_info *code,
                                      sheaf_error **error);

/* The folder of a source package's sources. */
const char *source_folder(memory_arena *arena, const char *package);

/* Where the class list of code from source_build belongs: beside it, in the cache. */
const char *source_class_list(memory_arena *arena, const sheaf_module_info *code);

/* Whether a description was read from such a list. Then it stands for that code, and nothing is compiled for it. */
bool source_is_described_in_cache(const sheaf_module_info *module);

#endif
