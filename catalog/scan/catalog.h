/* The insides of a search and of the catalog that scanning it gives. */
#ifndef CATALOG_SCAN_CATALOG_H
#define CATALOG_SCAN_CATALOG_H

#include "base/vector.h"
#include "catalog/scan/name_hashes.h"
#include "catalog/search.h"

typedef struct search_place {
    const char *path, *absolute;
    const char *imports; /* "" for the default */
    bool is_file;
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
    size_t added_count;
    VECTOR(search_kind) kinds;
    VECTOR(const char *) preferred;
    VECTOR(search_resident) residents;
    const char *user_folder, *cache_folder; /* either may be NULL */
    const char *signers;                    /* or NULL */
    bool has_own_folder;                    /* the last place is the one beside this program */
    bool has_app, presumes_host, allows_sources, no_threads;
    sheaf_catalog *last; /* NULL once a setting has changed */
};

/* A folder that was read. */
typedef struct scanned_folder {
    const char *path, *absolute;
    const char *only;      /* the one name to look at, or NULL */
    const char *subfolder; /* which of the kinds' it is; "" for none */
    const char *parent;    /* the package whose plug-ins it holds, or "" */
    const char *root, *imports, *signers;
    size_t rank;
    const char *watched; /* the folder, or its one file */
    file_stamp stamp;    /* of that */
} scanned_folder;

/* A file or a package that was found, or a resident module. Its description is read when it is first asked for. */
typedef struct catalog_entry {
    const scanned_folder *folder; /* NULL for a resident */
    const char *name, *kind;
    const char *code; /* of a package; otherwise NULL */
    sheaf_origin origin;
    bool is_unsettled; /* its names may not be those that go with its stamp */
    name_hashes names;
    file_stamp stamp;
    const sheaf_module_info *_Atomic module;
} catalog_entry;

typedef struct name_link {
    uint32_t hash, entry, next; /* `next` is a position in the links, from 1; 0 ends the chain */
} name_link;

struct sheaf_catalog {
    atomic_uint references;
    memory_arena arena;
    VECTOR(scanned_folder *) folders;
    VECTOR(catalog_entry *) entries;
    uint32_t *buckets, bucket_mask;
    name_link *links;
    const char **preferred; /* the last wins */
    size_t preferred_count;
    bool presumes_host, allows_sources;
    bool racy; /* a folder had changed so lately that its stamp may miss the next change */
};

/* NULL without memory. */
const sheaf_module_info *catalog_describe(const sheaf_catalog *catalog, catalog_entry *entry);

/* Once all entries are in. */
bool catalog_link_names(sheaf_catalog *catalog);

/* Steps through the entries that may have a name, in no particular order. Start with a `position` of 0. A file that
 * is no module counts as having the name that it would have if it were. */
catalog_entry *catalog_next_named(const sheaf_catalog *catalog, uint32_t hash, uint32_t *position);

/* Search order, for qsort: by folder, then by name, the newest first. */
int module_order(const void *first, const void *second);

#endif
