/* A document's hold on the runtime and on the modules that it uses; and all that the floors above ask of the
 * loader. A lease is for one thread at a time, and takes the runtime's lock when it has to. */
#ifndef LOADER_LEASE_H
#define LOADER_LEASE_H

#include "base/hash_map.h"
#include "catalog/manifest.h"
#include "loader/class.h"

#include <sheaf/archive.h>
#include <sheaf/runtime.h>

typedef struct module_lease module_lease;

/* With an `owner`, the lease is for that module's principal instance, and so holds neither the runtime nor the
 * owner. */
module_lease *lease_new(sheaf_runtime *runtime, sheaf_module *owner, sheaf_error **error);
void lease_free(module_lease *lease);

/* Names the document that holds it, for the message that refuses an unloading. Without memory the old name stays. */
void lease_set_document_path(module_lease *lease, const char *document_path);

/* What a document without a path is known by, should one of its hooks crash: the bytes that it is opened from, or the
 * name of its journal. */
void lease_set_document_alias(module_lease *lease, const void *bytes, size_t size);

/* Finds a class by any of the names that sheaf_new takes, loads it and holds its module. Where the lease holds
 * a version of that module already, it is that version's class. */
const sheaf_class *lease_class(module_lease *lease, const sheaf_entry *caller, const char *name, sheaf_error **error);

/* Holds the module of a class that is live. Fails for one of another runtime, or a second version of a module. */
bool lease_adopt_class(module_lease *lease, const sheaf_class *cls, sheaf_error **error);

/* Holds the module, if any, whose static variable this is. False without memory. */
bool lease_hold_variable(module_lease *lease, const void *variable);

/* Lets go of all but the modules of these classes and variables. Code that a reload has replaced goes with its last
 * user. */
void lease_keep_only(module_lease *lease, const sheaf_class *const *classes, size_t count, const hash_map *variables);

typedef struct bind_request {
    const sheaf_manifest *manifest; /* a shape that has no objects is bound too */
    const char *document;           /* for the report's words; may be NULL */
    unsigned flags;                 /* SHEAF_OPEN_ */
    bool rescan;                    /* look at every module's file again first */
    bool prefer_held;               /* the versions that the lease holds already win */
    sheaf_allow_fn *allow;          /* may be NULL */
    void *context;
} bind_request;

typedef struct class_binding {
    /* classes[shape][level] is the live class for that level of the shape, or NULL. The last level is the class itself.
     * If that is there, each other level has the class's ancestor of the same name, if any. If it is not, the nearest
     * ancestors that can be had are loaded, for the placeholder. */
    const sheaf_class ***classes;
    sheaf_report *report; /* the caller frees it, or takes it */
    memory_arena arena;
} class_binding;

/* Plans, then loads, and holds what it loaded. Without SHEAF_OPEN_PARTIAL or SHEAF_OPEN_NO_MODULES, a hole in
 * the plan is an error that carries the report, and nothing has been loaded. */
bool lease_bind(module_lease *lease, const bind_request *request, class_binding *bound, sheaf_error **error);
void binding_free(class_binding *bound);

/* ---- The runtime ---- */

/* It is recursive. The outermost unlocking first unloads the retired modules that nobody holds any more. */
void runtime_lock(sheaf_runtime *runtime);
void runtime_unlock(sheaf_runtime *runtime);

/* Under the lock: the module in whose file's memory an address lies; NULL for all that cannot be unmapped. */
sheaf_module *module_at_address(const sheaf_runtime *runtime, const void *address);

/* How many modules it has ever loaded. While that number stays the same, the address of a caller's entry cannot
 * have passed to another module. Needs no lock. */
uint64_t runtime_load_count(const sheaf_runtime *runtime);

/* ---- The host's choices ---- */

const sheaf_allocator *runtime_allocator(const sheaf_runtime *runtime);
const sheaf_limits *runtime_limits(const sheaf_runtime *runtime); /* with the defaults filled in */
const sheaf_options *runtime_options(const sheaf_runtime *runtime);
bool runtime_may_use_threads(const sheaf_runtime *runtime);

/* Absolute. NULL if the host wants no journals, and "" if it does and the user has no home. */
const char *runtime_journal_folder(const sheaf_runtime *runtime);

/* Gives a warning to the host's `log`. Takes the lock. */
void runtime_warn(sheaf_runtime *runtime, const char *message);

/* ---- Client data: what a higher floor keeps here ---- */

typedef struct client_data {
    void *data;
    void (*release)(void *data);
} client_data;

typedef bool client_data_make_fn(void *context, client_data *made, sheaf_error **error);

/* Made once, under the runtime's lock. A module's is released before its will_unload hook, and a runtime's
 * last of all. */
void *module_client_data(sheaf_module *module, client_data_make_fn *make, void *context, sheaf_error **error);
void *runtime_client_data(sheaf_runtime *runtime, client_data_make_fn *make, void *context, sheaf_error **error);

#endif
