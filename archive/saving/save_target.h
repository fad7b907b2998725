/* The path that a save will replace, and whether it may. */
#ifndef ARCHIVE_SAVING_SAVE_TARGET_H
#define ARCHIVE_SAVING_SAVE_TARGET_H

#include "archive/container/disk_state.h"
#include "archive/container/fingerprint.h"
#include "base/replace.h"
#include "base/tree.h"

typedef struct save_target {
    file_location destination;
    const sheaf_save_options *options;
    disk_state *disk;
    path_state *last_seen; /* what the document knows of the path; its `save_lock` is held */
    int folder;            /* what is there, if that is a folder; or -1 */
    memory_arena arena;
    uint64_t expected;     /* the fingerprint of what may be replaced */
    entry_set attachments; /* the files of those that the document there has, if that had to be read */

    /* As of the last inspection: */
    file_probe found;
    bool unchanged;                   /* it is as the document last read or wrote it */
    name_list contents;               /* of a folder */
    char media_type[MEDIA_TYPE_SIZE]; /* in a folder's mimetype, or "" */
} save_target;

/* Waits for other saves of the document or its snapshots to the same path. Call save_target_close whatever it returns.
 */
bool save_target_open(save_target *target, disk_state *disk, const sheaf_save_options *options, sheaf_error **error);
void save_target_close(save_target *target);

/* Refuses what must not be replaced by the document as of `moment`. The caller holds the lock of `folder`. */
bool save_target_inspect(save_target *target, uint64_t moment, sheaf_error **error);

/* Makes `folder` the one that is at the path now. On failure the cause is in errno. */
bool save_target_reopen(save_target *target);

/* After that, save_target_inspect once more. `draft` is the name of the one inside the folder, or NULL. */
bool save_target_inspect_again(save_target *target, const char *draft, sheaf_error **error);

/* Removes a draft that lies in the folder, or else beside the destination. If files linger in it because the document
 * has them open, that is tried again when the document closes. */
void save_target_discard(const save_target *target, bool is_inside, const char *draft);

/* Whether a name in the folder belongs to the document that is being replaced. */
bool save_target_owns(const save_target *target, const char *name);

/* Whether this very blob was last read from, or written to, that file of the folder. A save then leaves it alone. */
bool save_target_has_saved(const save_target *target, const char *name, const shared_blob *content);

/* For a save of one file: refuses a folder that holds more than its document. While that is another's and its
 * attachments are not known, `is_final` says whether what is named like them counts as more. */
bool save_target_check_nothing_foreign(const save_target *target, bool is_final, sheaf_error **error);

#endif
