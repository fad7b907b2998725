/* Entries of other tools that are held in memory. A set does not change once it is shared. */
#ifndef ARCHIVE_CARRIED_CARRIED_SET_H
#define ARCHIVE_CARRIED_CARRIED_SET_H

#include "archive/container/entry_set.h"

typedef struct carried_set {
    _Atomic size_t references;
    entry_set entries; /* whoever fills it sorts them */
} carried_set;

/* Makes `*set` if it is NULL. The entry gets a new reference to `content`. `subject` is what messages call the
 * container. */
bool carried_set_add(const sheaf_allocator *allocator, carried_set **set, const char *name, mode_t mode,
                     shared_blob *content, const char *subject, sheaf_error **error);

/* All three take NULL. */
void carried_set_sort(carried_set *set);
carried_set *carried_set_ref(carried_set *set);
void carried_set_unref(carried_set *set);

#endif
