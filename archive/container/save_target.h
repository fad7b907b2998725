/* The path that a save will replace, and whether it may. */
#ifndef ARCHIVE_CONTAINER_SAVE_TARGET_H
#define ARCHIVE_CONTAINER_SAVE_TARGET_H

#include "archive/container/disk_state.h"
#include "base/replace.h"
#include "base/tree.h"

typedef struct save_target {
    file_location destination;
    const sheaf_save_options *options;
    disk_state *disk;
    path_state *last_seen; /* what the document knows of the path; its `save_lock` is held */
    int folder;            /* what is there, if that is a folder; or -1 */
    ino_t folder_inode;
    memory_arena arena;

    /* As of the last save_target_inspect: */
    uint64_t stamp;
    bool unchanged;     /* it is as the document last read or wrote it */
    name_list contents; /* of a folder */
} save_target;

/* Waits for other saves of the document or its snapshots to the same path. Call save_target_close whatever it returns.
 */
bool save_target_open(save_target *target, disk_state *disk, const sheaf_save_options *options, sheaf_error **error);
void save_target_close(save_target *target);

/* Both refuse what must not be replaced, and the second looks anew. The caller holds the lock of `folder`. */
bool save_target_inspect(save_target *target, sheaf_error **error);
bool save_target_inspect_again(save_target *target, sheaf_error **error);

/* Whether a name in the folder belongs to the document that is being replaced. */
bool save_target_owns(const save_target *target, const char *name);

#endif
