/* What a document knows of its files: the file form that it was opened in, the state of each path that it has read
 * or written, and the entries that other tools put into its container, which a save carries along. */
#ifndef ARCHIVE_CONTAINER_DISK_STATE_H
#define ARCHIVE_CONTAINER_DISK_STATE_H

#include "archive/container/container_read.h"
#include "archive/container/path_state.h"

/* Counted and locked, because a document and its snapshots share one. */
typedef struct disk_state {
    sheaf_allocator allocator;
    _Atomic size_t references;
    unsigned file_form;        /* that it was opened in; SHEAF_SAVE_ZIP for a new document */
    path_state *source_folder; /* of the folder that it was opened from, or NULL */

    /* Entries to carry. A folder's are read from it at each save instead, and only the files under attachments/
     * that no object uses are noted here, as names without a mode. */
    entry_set carried;
    bool carried_sorted; /* entries_sort has run since the last was added */
    bool has_embedded;   /* some of them came out of a text */

    /* Over `paths`, the sorting of `carried`, and the last step of a save. Of the locks that a save takes it is the
     * last: after the path's, and after the folder's. */
    pthread_mutex_t lock;
    hash_map paths; /* path states by the hash of their path; none is ever removed */
} disk_state;

/* `source` is NULL for a new document. Otherwise call it once every attachment has been asked for. */
disk_state *disk_state_new(const sheaf_allocator *allocator, container *source, sheaf_error **error);
disk_state *disk_state_ref(disk_state *disk); /* both take NULL */
void disk_state_unref(disk_state *disk);

/* Made on first need, and lasts as long as `disk`. */
path_state *disk_state_at_path(disk_state *disk, const char *absolute_path, sheaf_error **error);

/* Notes what a save has put at a path, and exchanges `attachments` for the earlier ones. The caller holds both locks.
 */
void disk_state_note_save(disk_state *disk, path_state *state, unsigned file_form, uint64_t stamp,
                          entry_set *attachments);

/* Adds an entry that a text embeds to the carried ones, with a new reference to `content`. Only while opening. */
bool disk_state_add_embedded(disk_state *disk, const char *name, mode_t mode, shared_blob *content,
                             sheaf_error **error);

/* Every carried entry, each folder before what it holds. `except` is the absolute path being saved, or NULL. */
bool disk_state_each_carried(disk_state *disk, const char *except, entry_fn *visit, void *context, sheaf_error **error);

/* Reads each carried entry to its end. */
bool disk_state_check_carried(disk_state *disk, sheaf_error **error);

#endif
