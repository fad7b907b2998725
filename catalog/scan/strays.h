/* Modules in the search folders that a scan cannot name: damaged, still packed, or where no scan looks. Finding them
 * opens every file, so it is done only to explain what is wrong. */
#ifndef CATALOG_SCAN_STRAYS_H
#define CATALOG_SCAN_STRAYS_H

#include "catalog/scan/catalog.h"

typedef enum stray_kind {
    STRAY_FAULTY,
    STRAY_PACKED,
    STRAY_MISPLACED
} stray_kind;

typedef struct stray_module {
    stray_kind kind;
    const char *path;
    const char *folder;             /* the search folder that it lies in */
    const char *name, *vendor;      /* "" where it is not known */
    const char *proper_path;        /* where one that is misplaced would be found */
    const char *fault;              /* of one that is faulty */
    const sheaf_module_info *entry; /* the catalog's, of one that is faulty; NULL if no scan looks at it either */
} stray_module;

typedef struct stray_list {
    VECTOR(const stray_module *) all; /* by path */
} stray_list;

/* They last as long as the catalog. NULL without memory, which shows in `arena`. */
const stray_list *strays_find(memory_arena *arena, sheaf_catalog *catalog);

/* "PATH is still packed" and the like, and what to do about it. `release` is as for cure_for_fault. */
const char *stray_words(memory_arena *arena, const stray_module *stray);
const char *stray_cure(memory_arena *arena, const stray_module *stray, const char *release);

#endif
