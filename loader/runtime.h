/* The inside of a runtime. Unless it says otherwise, every function of this floor is called with it locked. */
#ifndef LOADER_RUNTIME_H
#define LOADER_RUNTIME_H

#include "base/hash_map.h"
#include "catalog/search.h"
#include "loader/dispatch/scope.h"
#include "loader/lease.h"
#include "loader/load/bind_cache.h"
#include "loader/load/image.h"

#include <sheaf/runtime.h>

#include <pthread.h>

typedef VECTOR(sheaf_module *) module_list;

struct sheaf_runtime {
    /* These never change. */
    sheaf_options options;
    const sheaf_allocator *allocator;
    image_extent host_extent;
    keyring signers;
    int watch; /* an inotify descriptor, or -1 */

    atomic_uint references;
    pthread_mutex_t mutex; /* recursive */
    unsigned depth;        /* how often it is locked */

    sheaf_search *search;
    sheaf_catalog *catalog;  /* the latest; NULL before the first need */
    uint64_t catalog_count;  /* of those that it has had */
    sheaf_catalog *reported; /* the one that sheaf_runtime_rescan compares with */
    int last_watch;          /* the highest number that inotify has given to a folder */

    module_list modules; /* in the order of their loading */
    hash_map instances;  /* the same, by the hash of "vendor/Module" */
    sheaf_module *host;
    _Atomic uint64_t load_count; /* see runtime_load_count */
    size_t retired_count;
    bool sweep_due; /* a retired module may have lost its last user */
    bool sweeping;
    bool closing;

    module_lease *leases;
    scopes scopes;
    bind_cache bindings;
    VECTOR(sheaf_listener *) listeners;
    unsigned publishing;
    client_data client;
};

void runtime_log(const sheaf_runtime *runtime, sheaf_log_level level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void client_data_fill(client_data *kept, client_data_make_fn *make, void *context, sheaf_error **error);
void client_data_release(client_data *kept);

/* ---- installed.c ---- */

/* Brings `catalog` up to date: by a look at the search folders, or if `thorough` at every file. */
bool runtime_look(sheaf_runtime *runtime, bool thorough, sheaf_error **error);

/* ---- watch.c ---- */

/* Watches the folders of a catalog, and tells in `grew` whether any of them is new. */
bool watch_catalog(sheaf_runtime *runtime, sheaf_catalog *catalog, bool *grew, sheaf_error **error);
void watch_drain(const sheaf_runtime *runtime);

/* ---- channel.c ---- */

void announce(sheaf_module *module, sheaf_module_change change);

/* Ends a module's listeners; or with NULL, the rest. */
void listeners_end(sheaf_runtime *runtime, const sheaf_module *module);

/* ---- unload.c ---- */

/* From now on it goes as soon as nobody holds it. */
void module_retire(sheaf_module *module);

/* The same, with word to the listeners. */
void module_replace(sheaf_module *module);

/* Whether something that it cannot do without is retired. */
bool module_needs_retired(const sheaf_module *module);

/* Unloads the retired modules that nobody holds. */
void unload_retired(sheaf_runtime *runtime);

/* The end of a runtime: unloads all, whoever holds them. */
void unload_all(sheaf_runtime *runtime);

#endif
