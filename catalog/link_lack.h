/* Why the dynamic linker refuses a module, in words. */
#ifndef CATALOG_LINK_LACK_H
#define CATALOG_LINK_LACK_H

#include "catalog/description.h"

typedef struct link_lack {
    const sheaf_module_info *module;
    const char *words; /* they start with "it" */
    const char *cure;  /* sentences */
} link_lack;

link_lack lack_of_library(memory_arena *arena, const sheaf_module_info *module, const char *library);

/* `symbols` names one or several. `user` is the library that uses them, or NULL for the module itself. */
link_lack lack_of_symbols(memory_arena *arena, const sheaf_module_info *module, const char *symbols, const char *user);

/* `library` is the path of one that is there. */
link_lack lack_of_version(memory_arena *arena, const sheaf_module_info *module, const char *version,
                          const char *library);

/* From a message of dlopen. All zero if that tells of something else. */
link_lack lack_in_message(memory_arena *arena, const sheaf_module_info *module, const char *message);

#endif
