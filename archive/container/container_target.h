/* The path that a save will replace, and whether it may. */
#ifndef ARCHIVE_CONTAINER_CONTAINER_TARGET_H
#define ARCHIVE_CONTAINER_CONTAINER_TARGET_H

#include "archive/container/disk_state.h"
#include "archive/folder/folder.h"

typedef struct target {
    place where;
    const sheaf_save_options *options;
    origin *home;
    footprint *print; /* whose `saving` lock is held */
    int folder;       /* what is there, if that is a folder; or -1 */
    ino_t folder_inode;
    memory_arena arena;

    /* As of the last target_inspect: */
    uint64_t stamp;
    bool familiar;      /* it is as this origin last read or wrote it */
    name_list contents; /* of a folder */
} target;

/* Waits for other saves to the same path through the origin. Call target_close whatever it returns. */
bool target_open(target *aim, origin *home, const sheaf_save_options *options, sheaf_error **error);
void target_close(target *aim);

/* Both refuse what must not be replaced, and the second looks anew. The caller holds the lock of `folder`. */
bool target_inspect(target *aim, sheaf_error **error);
bool target_inspect_again(target *aim, sheaf_error **error);

/* Whether a name in the folder belongs to the document that is being replaced. */
bool target_owns(const target *aim, const char *name);

#endif
