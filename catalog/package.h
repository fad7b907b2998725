/* Module packages: folders that hold code and resources. */
#ifndef CATALOG_PACKAGE_H
#define CATALOG_PACKAGE_H

#include "catalog/description.h"

#include <string.h>

#define PACKAGE_PLUG_INS "plugins"
#define PACKAGE_RESOURCES "resources"

typedef struct package_code {
    const char *file; /* the absolute path; of what should be there, if nothing is */
    sheaf_origin origin;
    file_stamp stamp; /* all zero if nothing is */
} package_code;

/* The file that speaks for the package at an absolute path. */
package_code package_find_code(memory_arena *arena, const char *package);

/* The length of the module's name at the start of "Name.so" or "Name-1.2.0.module". */
static inline size_t module_stem(const char *file_name)
{
    return strcspn(file_name, "-.");
}

#endif
