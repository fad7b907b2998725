/* Loaded modules and their classes.
 *
 * A module stays loaded while it is held: by a document that uses it, by a module that builds on it, or by the
 * program. The pointers here are good for as long as their module is held, and never outlast the runtime. */
#ifndef SHEAF_LOADED_H
#define SHEAF_LOADED_H

#include <sheaf/catalog.h>
#include <sheaf/declare.h>
#include <sheaf/shape.h>

SHEAF_BEGIN_DECLS

/* ---- Loading and unloading ---- */

/* Loads "Module" or "vendor/Module" with its imports, and holds it until sheaf_module_release. Wherever a call names a
 * module, "Module@1.2.0" means that version alone. */
sheaf_module *sheaf_runtime_load(sheaf_runtime *runtime, const char *name, sheaf_error **error);

/* The same for a module's file or package, which need not lie in a search folder. Documents can use it
 * from then on. With the option `build_sources`, it may also be a source file or a folder of sources. */
sheaf_module *sheaf_runtime_load_path(sheaf_runtime *runtime, const char *path, sheaf_error **error);

/* Gives up one hold; takes NULL. The module stays loaded, unless a newer build has replaced it. */
void sheaf_module_release(sheaf_module *module);

/* Unloads every loaded version of "Module" or "vendor/Module", or fails with SHEAF_ERROR_IN_USE and says who
 * holds it. `unmapped`, which may be NULL, tells whether the system really let go of the code. */
bool sheaf_runtime_unload(sheaf_runtime *runtime, const char *name, bool *unmapped, sheaf_error **error);

/* Unloads all that nobody holds, and returns how many they were. `unmapped`, which may be NULL, tells whether the
 * system let go of the code of all of them. */
size_t sheaf_runtime_unload_unused(sheaf_runtime *runtime, bool *unmapped);

/* Whether any version of "Module" or "vendor/Module" is loaded. */
bool sheaf_runtime_is_loaded(sheaf_runtime *runtime, const char *name);

/* Runs on the calling thread, with the runtime locked. The module is held for the call. */
typedef void sheaf_module_fn(void *context, sheaf_module *module);

/* Visits the loaded modules in the order of their loading. */
void sheaf_runtime_each_module(sheaf_runtime *runtime, sheaf_module_fn *visit, void *context);

/* ---- A module ---- */

/* The runtime that loaded it. No reference is taken. */
sheaf_runtime *sheaf_module_runtime(const sheaf_module *module);

/* Its name, without the vendor. */
const char *sheaf_module_name(const sheaf_module *module);

/* Its version, its path and all that it declares. This is also the way to its resources: see sheaf_resource_path. */
const sheaf_module_info *sheaf_module_description(const sheaf_module *module);

/* The module that the calling code is part of; NULL if this runtime has not loaded it. */
#define SHEAF_SELF(runtime) sheaf_module_for(SHEAF_THIS_MODULE, runtime)

/* SHEAF_SELF, for the module whose entry is `caller`. No hold is taken. */
sheaf_module *sheaf_module_for(const sheaf_entry *caller, sheaf_runtime *runtime);

/* Whether the file that its code was loaded from is still there, unchanged. */
bool sheaf_module_matches_file(const sheaf_module *module);

/* One of its own classes. The modules of that class's ancestors are loaded if need be. */
const sheaf_class *sheaf_module_class(sheaf_module *module, const char *name, sheaf_error **error);

/* The class that stands for the module; SHEAF_ERROR_NOT_FOUND if it declares none. See sheaf_module_principal. */
const sheaf_class *sheaf_module_principal_class(sheaf_module *module, sheaf_error **error);

/* Calls its `run` entry, on this thread and without locking the runtime, and stores in `status` what that returns. */
bool sheaf_module_run(sheaf_module *module, int argc, char **argv, int *status, sheaf_error **error);

/* ---- A class ---- */

/* sheaf_runtime_class, with the name as `caller` means it. */
const sheaf_class *sheaf_runtime_class_for(const sheaf_entry *caller, sheaf_runtime *runtime, const char *name,
                                           sheaf_error **error);

/* Loads a class, named as for sheaf_new, and holds its module until sheaf_module_release. */
static inline const sheaf_class *sheaf_runtime_class(sheaf_runtime *runtime, const char *name, sheaf_error **error)
{
    return sheaf_runtime_class_for(SHEAF_THIS_MODULE, runtime, name, error);
}

/* ---- Reading a class. These give NULL for NULL, and neither lock nor allocate. ---- */

/* Its name, without the module's. */
const char *sheaf_class_name(const sheaf_class *cls);

/* The module that declares it. No hold is taken. */
sheaf_module *sheaf_class_module(const sheaf_class *cls);

/* Its superclass; NULL if it has none. */
const sheaf_class *sheaf_class_super(const sheaf_class *cls);

/* Its fields and those of its ancestors. The shape belongs to the class. */
const sheaf_shape *sheaf_class_shape(const sheaf_class *cls);

/* SHEAF_AS for a class. With sheaf_class_super, it reaches the functions that a subclass has overridden. */
#define SHEAF_CLASS_AS(cls, Protocol) \
    ((const Protocol *)sheaf_class_as_for(SHEAF_THIS_MODULE, cls, #Protocol, sizeof(Protocol)))

/* SHEAF_CLASS_AS, given the name and the size of the table. NULL if the class does not have that protocol. */
const void *sheaf_class_as_for(const sheaf_entry *caller, const sheaf_class *cls, const char *protocol, size_t size);

SHEAF_END_DECLS

#endif
