/* A loaded module: one copy of its code, linked to particular exporters. */
#ifndef LOADER_LIVE_MODULE_H
#define LOADER_LIVE_MODULE_H

#include "catalog/builtin_module.h"
#include "catalog/plan.h"
#include "catalog/records.h"
#include "loader/runtime.h"

typedef struct implementation {
    const struct implementation *next;
    const char *owner; /* the name of the class */
    meaning protocol;
    const void *table; /* padded with zeros to SHEAF_TABLE_LIMIT */
} implementation;

typedef struct declared_class {
    sheaf_class_record record;
    const sheaf_declaration *shared; /* the module's own SHEAF_SHARED for it, or NULL */
    const implementation *implementations;
    sheaf_class *variants; /* the live classes made from it, newest first */
} declared_class;

/* A SHEAF_IMPORT or a SHEAF_EXPORT. */
typedef struct table_end {
    sheaf_module *exporter; /* of an import; NULL if it has none */
    const void *table;      /* of an export */
    const void *padded;     /* a copy of it for importers that know of more members, */
    size_t padded_size;     /* made on first need */
} table_end;

struct sheaf_module {
    sheaf_runtime *runtime;
    const sheaf_module_info *info;
    const sheaf_entry *entry;
    image image; /* zero for a resident */
    image_extent extent;
    sheaf_module_record record;
    memory_arena arena;

    declared_class *classes; /* one for each of `info->classes` */
    table_end *tables;       /* one for each of `info->declarations` */
    const implementation *extensions;
    module_list closure; /* itself, then all that it imports, directly or not */
    client_data client;
    module_lease *leases; /* those that it owns */

    size_t holds;          /* by the program */
    size_t uses;           /* by calls that are under way */
    bool started;          /* did_load has succeeded, and will_unload has not run */
    bool spent;            /* it failed to load or has been stopped, so nothing new may use it */
    uint64_t only_copy_at; /* the runtime's `catalog_count` when it was last found to have no other copy */
    bool retired;          /* see module_retire */
    bool seen_by_host;     /* the host has imported from it */
    atomic_bool asked;     /* some class remembers an answer for it */
    bool doomed;           /* see unload.c */
    sheaf_module *link;    /* for a walk's own list */
};

struct module_lease {
    sheaf_runtime *runtime;
    sheaf_module *owner;
    module_lease *next, **place; /* in its owner's list, or the runtime's */
    char *document;
    module_list held; /* oldest first; changed under the lock */
};

/* Maps the code and reads its records. The runtime lists it from then on. */
sheaf_module *module_new(sheaf_runtime *runtime, const sheaf_module_info *info, const checksum *signed_sum,
                         sheaf_error **error);

/* For one that the runtime no longer lists. Tells whether the code has left the process. */
bool module_free(sheaf_module *module);

/* The loaded module that has this entry, or NULL. */
sheaf_module *module_of_entry(const sheaf_runtime *runtime, const sheaf_entry *entry);

/* Ends what `uses++` began. */
void module_end_use(sheaf_module *module);

bool module_list_has(const module_list *modules, const sheaf_module *module);

static inline const char *module_identity(const sheaf_module *module)
{
    return description_of(module->info)->identity;
}

/* The host and Sheaf's own module last as long as the runtime, and are never spoken of as loaded. */
static inline bool module_is_permanent(const sheaf_module *module)
{
    return module->info->origin == SHEAF_ORIGIN_HOST || module->entry == builtin_entry();
}

static inline cursor entry_records(const sheaf_entry *entry)
{
    return (cursor){.next = (const uint8_t *)entry->records, .left = (size_t)(entry->records_end - entry->records)};
}

/* ---- hooks.c. An exception of the module's language becomes an error. ---- */

typedef bool module_hook_fn(sheaf_module *module, sheaf_error **error);

/* `hook` may be NULL. */
bool module_call(sheaf_module *module, module_hook_fn *hook, const char *hook_name, sheaf_error **error);

/* Runs will_unload, if it has started. */
void module_stop(sheaf_module *module);

/* ---- link.c ---- */

/* Once the exporters of all modules that load together are set: fills its imports, and shows it the extensions. */
bool module_link(sheaf_module *module, sheaf_error **error);
void module_unlink(sheaf_module *module);

/* An exported table with at least `size` bytes. */
const void *module_export(sheaf_module *module, const char *name, size_t size, sheaf_error **error);

/* ---- class.c ---- */

/* The live class for a planned one, made if need be. NULL without memory. */
sheaf_class *class_realize(sheaf_module *module, const plan_class *planned, const sheaf_class *super);
void class_free(sheaf_class *cls);

#define EACH_CLASS(cls, module)                                                            \
    for (size_t cls##_index = 0; cls##_index < (module)->info->class_count; cls##_index++) \
        for (sheaf_class *cls = (module)->classes[cls##_index].variants; cls; cls = cls->next_variant)

#endif
