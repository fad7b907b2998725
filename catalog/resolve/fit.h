/* Whether one module, by its description alone, has a class or a table that is asked for. The resolver chooses among
 * installed modules by these rules, and an installer among those that it could fetch. */
#ifndef CATALOG_RESOLVE_FIT_H
#define CATALOG_RESOLVE_FIT_H

#include "catalog/description.h"

/* The module's claim to the classes of the module that `key` names. Parts of the key that are empty fit any. */
sheaf_fit provider_fit(const sheaf_module_info *module, class_key key);

/* The class that is called `name`, else one that was, else one whose name is in `was`; or NULL. */
const sheaf_class_info *class_answering_to(const sheaf_module_info *module, const char *name, const char *was);

/* The module's export of the table, if it is a module that the import accepts; or NULL. */
const sheaf_declaration *export_for(const sheaf_module_info *module, const sheaf_declaration *import);

/* A declaration that states no layout agrees with any. */
bool layouts_agree(const sheaf_declaration *a, const sheaf_declaration *b);

/* Whether export_for finds a table whose layout and version will do. */
bool satisfies_import(const sheaf_module_info *module, const sheaf_declaration *import);

#endif
