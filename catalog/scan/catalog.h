/* The insides of a catalog: what a scan found, and the way from a name to it. */
#ifndef CATALOG_SCAN_CATALOG_H
#define CATALOG_SCAN_CATALOG_H

#include "base/hash_map.h"
#include "base/vector.h"
#include "catalog/scan/name_hashes.h"
#include "catalog/search.h"

#include <pthread.h>

/* A folder that was read. */
typedef struct scanned_folder {
    const char *path, *absolute;
    const char *only;              /* the one name to look at, or NULL */
    const char *subfolder;         /* the `subfolder` of the search_kind that led here; "" for none */
    const char *parent;            /* the package whose plug-ins it holds, or "" */
    const char *root;              /* the search folder that it is, or lies in */
    const char *imports, *signers; /* these and the next are as in module_location */
    size_t rank;
    const char *watched; /* the folder, or its one file */
    file_stamp stamp;    /* of that */
} scanned_folder;

/* A file or a package that was found, or a resident module. Its description is read when it is first asked for. */
typedef struct catalog_entry {
    const scanned_folder *folder; /* NULL for a resident */
    const char *name, *kind;
    const char *code;  /* of a package; otherwise NULL */
    const char *built; /* the `package` of the search_build whose class list `code` is; otherwise NULL */
    sheaf_origin origin;
    bool is_folder;        /* so it is a package */
    bool may_have_changed; /* its names may not be those that go with its stamp, so the index must not keep them */
    name_hashes names;
    file_stamp stamp;
    const sheaf_module_info *_Atomic module; /* NULL until catalog_describe sets it, which it does once */
} catalog_entry;

/* One name of one entry, in the chain of its bucket. */
typedef struct name_link {
    uint32_t hash, entry, next; /* `next` is a position in the links, from 1; 0 ends the chain */
} name_link;

/* Answers that are slow to get, and that each of many documents would ask for again. They are of the catalog's moment.
 */
typedef struct kept_answers {
    pthread_mutex_t mutex; /* for the rest */
    memory_arena arena;
    const struct stray_list *strays; /* NULL until they are first asked for */
    hash_map traces;                 /* a tool's, by the hash of their files' paths */
} kept_answers;

struct sheaf_catalog {
    atomic_uint references;
    memory_arena arena;
    VECTOR(scanned_folder *) folders;
    VECTOR(catalog_entry *) entries;
    uint32_t *buckets, bucket_mask; /* each bucket is the position of its first link */
    name_link *links;
    kept_answers kept;
    const char **preferred; /* the last wins */
    size_t preferred_count;
    crash_store crashes;
    const char *host_file; /* this and the next four are as the search had them */
    bool presumes_host, requires_libraries, allows_sources, no_threads;
    bool is_racy; /* a folder had changed so lately that its stamp may miss the next change */
};

/* The entry's description. Any thread may ask, and all get the same. NULL without memory. */
const sheaf_module_info *catalog_describe(const sheaf_catalog *catalog, catalog_entry *entry);

/* Between these two, the answers and their arena are the calling thread's. Want of memory goes to `callers`. */
kept_answers *catalog_lock_answers(sheaf_catalog *catalog);
void catalog_unlock_answers(sheaf_catalog *catalog, memory_arena *callers);

/* Builds the buckets and links, once all entries are in. False without memory. */
bool catalog_link_names(sheaf_catalog *catalog);

/* Steps through the entries that may have a name, in no particular order. Start with a `position` of 0. A file that
 * is no module counts as having the name that it would have if it were. */
catalog_entry *catalog_next_named(const sheaf_catalog *catalog, uint32_t hash, uint32_t *position);

/* Search order, for qsort: by folder, then by name, the newest first. */
int module_order(const void *first, const void *second);

#endif
