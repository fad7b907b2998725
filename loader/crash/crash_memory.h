/* A runtime's part in remembering crashes. One with an `app` or a policy heeds the crashes in its store. One with an
 * `app`, or whose policy has turned out to make trials, also adds to them. */
#ifndef LOADER_CRASH_CRASH_MEMORY_H
#define LOADER_CRASH_CRASH_MEMORY_H

#include "catalog/crashes.h"
#include "loader/lease.h"

/* What a signal handler cannot work out for a module. */
typedef struct crash_keys {
    bool is_watched;
    uint64_t module, build;
    uint64_t loaded_at; /* a reading of stamp_clock */
} crash_keys;

/* For a new runtime that has its search. */
bool crash_memory_start(sheaf_runtime *runtime, bool has_app, sheaf_error **error);

/* Before a module's file is mapped. */
void crash_memory_watch(sheaf_module *module);

/* Lets checking know that a trial has refused the module, for as long as `files`, listed as in a crash, are unchanged
 * and the host does not load it after all. */
void crash_memory_note_refusal(const sheaf_runtime *runtime, const sheaf_module_info *module, cursor files);

/* Fills a zeroed list for a plan; free its arena. `lease` may be NULL. Code that is running for the same purpose
 * already is left out: another process has crashed in it, and refusing it here would only lose work. */
void crash_memory_recall(sheaf_runtime *runtime, const module_lease *lease, crash_list *list);

/* Whether that list would have anything. It also renews the handlers, since hooks are about to run. */
bool crash_memory_concerns(sheaf_runtime *runtime, const module_lease *lease);

/* Before the lease takes that path for its document. */
void crash_memory_set_path(module_lease *lease, const char *path);

#endif
