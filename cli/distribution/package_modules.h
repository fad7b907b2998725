/* The modules that are installed together: a package's own, and the plug-ins inside it. */
#ifndef CLI_DISTRIBUTION_PACKAGE_MODULES_H
#define CLI_DISTRIBUTION_PACKAGE_MODULES_H

#include <sheaf/catalog.h>

/* The package's own module comes first. Each is counted. */
typedef struct package_modules {
    const sheaf_module_info **items;
    size_t count;
} package_modules;

/* Takes the caller's reference. */
void package_modules_add(package_modules *modules, const sheaf_module_info *module);

/* Fills `modules` with a package's module and its sound plug-ins. False after a complaint. */
bool package_modules_read(package_modules *modules, const sheaf_module_info *module);

void package_modules_free(package_modules *modules);

/* The module's SHEAF_SHARED for a struct, or NULL. */
const sheaf_declaration *find_shared(const sheaf_module_info *module, const char *name);

/* Whether it is a subclass of another module's class. */
bool has_foreign_superclass(const sheaf_class_info *cls);

/* Whether `name` is its "Module" or "vendor/Module", either of which may be followed by "@1.2.0". */
bool is_release_named(const sheaf_module_info *module, const char *name);

/* The same for a file that is too damaged to say what it is, by its name: Module.so, Module-1.2.0.module or the like.
 */
bool is_remnant_named(const sheaf_module_info *module, const char *name);

/* "1.2.0" for "vendor/Module@1.2.0"; NULL if it has none. */
const char *version_in_name(const char *name);

#endif
