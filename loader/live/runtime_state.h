/* The inside of a runtime. A function in the rooms dispatch/, live/, load/ and rescan/ that takes a runtime, a module
 * or a load is called with that runtime locked, unless it is public or says otherwise. */
#ifndef LOADER_LIVE_RUNTIME_STATE_H
#define LOADER_LIVE_RUNTIME_STATE_H

#include "base/hash_map.h"
#include "catalog/search.h"
#include "loader/dispatch/scope.h"
#include "loader/lease.h"
#include "loader/load/bind_cache.h"
#include "loader/load/image.h"
#include "loader/trust/minisign.h"

#include <sheaf/runtime.h>

#include <assert.h>
#include <pthread.h>

typedef VECTOR(sheaf_module *) loaded_list;

struct sheaf_runtime {
    /* These never change. */
    sheaf_options options;
    const sheaf_allocator *allocator;
    image_extent host_extent;
    keyring signers;
    char *journal_folder; /* see runtime_journal_folder */
    int watch;            /* an inotify descriptor, or -1 */
    crash_store crashes;
    uint64_t program_key, linker_key; /* for a crash_header */

    atomic_uint references;
    pthread_mutex_t mutex;         /* recursive */
    _Atomic pthread_t lock_holder; /* 0 while it is not locked */
    unsigned lock_depth;           /* how often that thread has locked it */

    sheaf_search *search;
    sheaf_catalog *catalog;       /* the latest; NULL before the first need */
    uint64_t catalog_number;      /* of `catalog`, counting from 1 */
    sheaf_catalog *last_reported; /* the one that sheaf_runtime_rescan compares with */
    int last_watch;               /* the highest number that inotify has given to a folder */

    struct followed_sources *sources; /* a list of those that it has compiled; see source_edits.h */
    bool is_rebuilding;               /* that list is being gone through, and the `log` may call back */

    loaded_list modules;          /* in the order of their loading */
    hash_map modules_by_identity; /* the same, by the hash of "vendor/Module" */
    sheaf_module *host;
    _Atomic uint64_t load_count; /* see runtime_load_count */
    page_stock page_stock;       /* empty but during a load */
    size_t retired_count;        /* of `modules` */
    bool unload_due;             /* a retired module may have lost its last user */
    bool is_unloading;           /* modules are going, so their hooks cannot unload others */
    bool notes_crashes;          /* see loader/crash/crash_memory.h */
    bool is_closing;             /* the last reference is gone, and only Sheaf's own module may still load */

    module_lease *leases; /* those that no module owns */
    scope_list scopes;
    bind_cache bind_cache;
    VECTOR(sheaf_listener *) listeners;
    unsigned publish_depth; /* how many calls of sheaf_publish are under way */
    client_data client;
};

/* Whether the calling thread holds the lock. For assertions. */
static inline bool runtime_is_locked(const sheaf_runtime *runtime)
{
    return pthread_equal(atomic_load_explicit(&runtime->lock_holder, memory_order_relaxed), pthread_self());
}

/* Gives a line to the host's `log` callback, if it has one. */
void runtime_log(const sheaf_runtime *runtime, sheaf_log_level level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
