/* Where a package's resources may be, for some languages. */
#ifndef CATALOG_RESOURCES_RESOURCES_H
#define CATALOG_RESOURCES_RESOURCES_H

#include "base/vector.h"
#include "catalog/description.h"

typedef struct resource_files {
    memory_arena arena;
    VECTOR(const char *) paths; /* those that exist, the best first */
} resource_files;

/* Fails if there is none. Free `found` either way. */
bool resources_find(const sheaf_module_info *module, const char *name, const char *type, const char *languages,
                    resource_files *found, sheaf_error **error);
void resources_free(resource_files *found);

#endif
