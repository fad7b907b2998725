/* The insides of a search, which search.c sets and scan.c follows. */
#ifndef CATALOG_SCAN_SEARCH_SETTINGS_H
#define CATALOG_SCAN_SEARCH_SETTINGS_H

#include "base/vector.h"
#include "catalog/scan/name_hashes.h"
#include "catalog/search.h"

typedef struct search_place {
    const char *path, *absolute;
    const char *imports; /* "" for the default */
    bool is_file;        /* one module, and not a folder of them */
} search_place;

typedef struct search_kind {
    const char *name, *subfolder, *extension;
} search_kind;

typedef struct search_resident {
    const sheaf_module_info *module;
    name_hashes names;
} search_resident;

struct sheaf_search {
    memory_arena arena;
    VECTOR(search_place) places; /* those that were added, then the standard ones */
    size_t added_count;          /* of the places */
    VECTOR(search_kind) kinds;
    VECTOR(const char *) preferred;
    VECTOR(search_resident) residents;
    VECTOR(search_build) builds;
    const char *user_folder, *cache_folder; /* either may be NULL */
    const char *signers;                    /* or NULL */
    const char *host_file;                  /* absolute; or NULL */
    bool requires_libraries;                /* see sheaf_search_require_libraries */
    bool has_own_folder;                    /* the last place is the one beside this program */
    bool has_app;                           /* it has an application's standard folders */
    bool presumes_host;                     /* see sheaf_search_set_host_file */
    bool allows_sources;                    /* see sheaf_search_allow_sources */
    bool no_threads;                        /* see search_forbid_threads */
    crash_store crashes;                    /* see search_crash_store */
    sheaf_catalog *last;                    /* NULL once a setting has changed */
};

#endif
