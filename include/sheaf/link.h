/* How a host imports a table. A module declares SHEAF_IMPORT instead, and has it filled as it loads. */
#ifndef SHEAF_LINK_H
#define SHEAF_LINK_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

typedef struct sheaf_import {
    const char *name;    /* of the table's type */
    size_t size;         /* of that type; members that the exporter lacks read as zero */
    const char *from;    /* "vendor/Module"; NULL for what the host's SHEAF_SHARED says, else anyone */
    const char *version; /* the one that the host was written for; NULL for any */
    bool exact;          /* no other version will do */
} sheaf_import;

/* The start of a sheaf_import, as in `&(sheaf_import){SHEAF_TABLE(Geometry), .version = "2.1.0"}`. */
#define SHEAF_TABLE(Table) .name = #Table, .size = sizeof(Table)

/* sheaf_runtime_import, given the size of the struct. */
const void *sheaf_runtime_import_sized(sheaf_runtime *runtime, const sheaf_import *import, size_t import_size,
                                       sheaf_module **exporter, sheaf_error **error);

/* Loads the module that exports the table, and holds it. `exporter` receives it, for sheaf_module_release; if
 * that is NULL, the hold lasts as long as the runtime. */
static inline const void *sheaf_runtime_import(sheaf_runtime *runtime, const sheaf_import *import,
                                               sheaf_module **exporter, sheaf_error **error)
{
    return sheaf_runtime_import_sized(runtime, import, sizeof *import, exporter, error);
}

SHEAF_END_DECLS

#endif
