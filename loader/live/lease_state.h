/* The inside of a lease. */
#ifndef LOADER_LIVE_LEASE_STATE_H
#define LOADER_LIVE_LEASE_STATE_H

#include "loader/live/runtime_state.h"

struct module_lease {
    sheaf_runtime *runtime;
    sheaf_module *owner; /* see lease_new */
    module_lease *next;  /* in its owner's list, or the runtime's */
    module_lease **link; /* the pointer in that list that leads here */
    char *document_path; /* NULL if the document has none */
    uint64_t crash_key;  /* of the document; see catalog/crashes.h */
    loaded_list held;    /* oldest first; changed under the lock */
};

/* These two are called with the runtime locked, and fail only without memory. */
bool lease_hold_module(module_lease *lease, sheaf_module *module);

/* Holds the modules of a class, which may be NULL, and of its ancestors. */
bool lease_hold_class(module_lease *lease, const sheaf_class *cls);

#endif
