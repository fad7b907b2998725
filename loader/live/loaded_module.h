/* A loaded module: one copy of its code, linked to particular exporters. */
#ifndef LOADER_LIVE_LOADED_MODULE_H
#define LOADER_LIVE_LOADED_MODULE_H

#include "catalog/builtin_module.h"
#include "loader/crash/crash_memory.h"
#include "loader/dispatch/declared_name.h"
#include "loader/live/runtime_state.h"

/* A SHEAF_IMPLEMENTS or a SHEAF_EXTENDS. */
typedef struct protocol_table {
    const struct protocol_table *next;
    const char *class_name;
    declared_name protocol;
    const void *table; /* padded with zeros to SHEAF_TABLE_LIMIT */
} protocol_table;

/* A SHEAF_CLASS. */
typedef struct declared_class {
    sheaf_class_record record;
    const sheaf_declaration *shared; /* the module's own SHEAF_SHARED for it, or NULL */
    const protocol_table *protocols;
    sheaf_class *variants; /* the live classes made from it, newest first */
} declared_class;

typedef struct member_accessors {
    const struct member_accessors *next;
    uint64_t key; /* see accessors_key */
    sheaf_accessors_record record;
} member_accessors;

/* A SHEAF_IMPORT or a SHEAF_EXPORT. */
typedef struct table_link {
    sheaf_module *exporter; /* of an import; NULL if it has none */
    const void *table;      /* of an export */
    const void *padded;     /* a longer copy of that, made for the first importer that knows of more members */
    size_t padded_size;
} table_link;

struct sheaf_module {
    sheaf_runtime *runtime;
    const sheaf_module_info *info;
    const sheaf_entry *entry;
    module_image image; /* zero for a resident */
    image_extent extent;
    crash_keys crash_keys; /* likewise */
    sheaf_module_record record;
    memory_arena arena;

    declared_class *classes;      /* one for each of `info->classes` */
    table_link *table_links;      /* one for each of `info->declarations` */
    sheaf_struct_record *structs; /* one for each of `info->structs` */
    const member_accessors *accessors;
    bool withholds_hooks; /* of a host that is stood in for: see sheaf_accessors_record */
    const protocol_table *extensions;
    loaded_list import_closure; /* itself, then all that it imports, directly or not */
    client_data client;
    module_lease *leases; /* those that it owns */

    size_t holds;          /* by the program, each until a sheaf_module_release */
    size_t uses;           /* by calls that are under way; see module_begin_use */
    uint64_t only_copy_in; /* the `catalog_number` of the last catalog that was seen to have no other copy of it */
    bool started;          /* did_load has succeeded, and will_unload has not run */
    bool unusable;         /* it failed to load or has begun to unload, so nothing new may use it */
    bool retired;          /* it is unloaded as soon as nobody holds it */
    bool imported_by_host; /* so the host sees its extensions */
    atomic_bool has_cached_answers; /* some class's answer_cache may have its entry as a key */
    bool marked;                    /* to go in the unloading that is under way; false at all other times */
    sheaf_module *next_listed;      /* for the temporary lists of an unloading, which must not allocate */
};

/* Maps the code and reads its records. The runtime lists it from then on. `signed_sum` is as in image_request. */
sheaf_module *module_new(sheaf_runtime *runtime, const plan_module *planned, const checksum *signed_sum,
                         sheaf_error **error);

/* For one that the runtime no longer lists. Tells whether the code has left the process. */
bool module_free(sheaf_module *module);

/* The loaded module that has this entry, or NULL. */
sheaf_module *module_of_entry(const sheaf_runtime *runtime, const sheaf_entry *entry);

/* Between these two it cannot be unloaded, whatever a hook or a listener does. */
void module_begin_use(sheaf_module *module);
void module_end_use(sheaf_module *module);

/* ---- These only read, and need no lock of their own ---- */

bool loaded_list_has(const loaded_list *modules, const sheaf_module *module);

/* "vendor/Module" */
static inline const char *module_identity(const sheaf_module *module)
{
    return description_of(module->info)->identity;
}

/* The host and Sheaf's own module last as long as the runtime, and are never spoken of as loaded. */
static inline bool module_is_permanent(const sheaf_module *module)
{
    return module->info->origin == SHEAF_ORIGIN_HOST || module->entry == builtin_entry();
}

/* Whether a program means this module when it asks about a loaded "Module" or "vendor/Module". */
static inline bool module_is_loaded_as(const sheaf_module *module, const char *name)
{
    return !module_is_permanent(module) && description_is_named(module->info, name);
}

/* Whether its code came from a file of its own, and so can leave the process. */
static inline bool module_is_mapped(const sheaf_module *module)
{
    return module->image.handle != NULL;
}

/* Whether an address lies in memory that goes with the module. */
static inline bool module_maps_address(const sheaf_module *module, const void *address)
{
    return module_is_mapped(module) && range_holds(module->extent.whole, address);
}

#endif
