/* Reading the entries that other tools put into a folder, with all that is below them. */
#ifndef ARCHIVE_FOLDER_FOLDER_WALK_H
#define ARCHIVE_FOLDER_FOLDER_WALK_H

#include "archive/container/entry_set.h"
#include "base/tree.h"

typedef struct folder_walk {
    const sheaf_allocator *allocator;
    int folder;         /* a descriptor */
    const char *path;   /* the folder's, absolute */
    const char *except; /* an absolute path to pass over, or NULL */
    entry_fn *visit;
    void *context;
} folder_walk;

/* Visits these and all below them, in order. */
bool folder_visit(const folder_walk *walk, const name_list *names, sheaf_error **error);

#endif
