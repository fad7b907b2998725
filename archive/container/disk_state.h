/* What a document knows of its files: which path is its own, the state of each path that it has read or written, and
 * the entries that other tools put into its container, which a save carries along. */
#ifndef ARCHIVE_CONTAINER_DISK_STATE_H
#define ARCHIVE_CONTAINER_DISK_STATE_H

#include "archive/carried/carried_set.h"
#include "archive/container/container_read.h"
#include "archive/container/path_state.h"
#include "base/buffer.h"

typedef struct doc_journal doc_journal;

/* Counted and locked, because a document and its snapshots share one. */
typedef struct disk_state {
    sheaf_allocator allocator;
    _Atomic size_t references;
    _Atomic uint64_t moments;        /* that disk_state_moment has given */
    _Atomic uint64_t saved_position; /* the history's that the own path holds, or 0 if that is none of them */
    _Atomic bool is_unsaved;      /* its document began otherwise than the own path has it, and was not saved since */
    mode_t attachments_rights;    /* those that all their files had, in the folder that it was opened from */
    _Atomic mode_t most_rights;   /* that a copy may have, by the last look at the own path: see readership.h */
    doc_journal *_Atomic journal; /* NULL until it is needed: see doc_journal.h */
    void (*free_journal)(doc_journal *journal);

    /* Over all that follows, and the last step of a save. Of the locks that a save takes it is the last: after the
     * path's, and after the folder's. */
    pthread_mutex_t lock;
    unsigned file_form; /* that it was opened in, or last saved in with SHEAF_SAVE_AS; at first SHEAF_SAVE_ZIP */
    path_state *own;    /* the path that it was opened from, first saved to or last saved as; or NULL */
    hash_map paths;     /* path states by the hash of their path; none is ever removed */

    /* Entries to carry. Those in a folder at the own path are read from it at each save instead. */
    carried_set *held;
    carried_set *remembered; /* that folder's when it was last read, for when it has gone */

    buffer leftovers; /* the paths of drafts that could not be removed yet, each with its NUL */
} disk_state;

/* `source` is NULL for a new document. Otherwise call it once every attachment has been asked for. `embedded`, which
 * may be NULL, has the entries that its text embeds. */
disk_state *disk_state_new(const sheaf_allocator *allocator, container *source, const carried_set *embedded,
                           sheaf_error **error);

/* For another document that has the own path of `other`, which may be NULL, and carries `held`. Each notices the
 * other's saves as someone else's. */
disk_state *disk_state_fork(const sheaf_allocator *allocator, disk_state *other, carried_set *held,
                            sheaf_error **error);
disk_state *disk_state_ref(disk_state *disk); /* both take NULL */
void disk_state_unref(disk_state *disk);

/* A number above all earlier ones, for the document as it is now. */
uint64_t disk_state_moment(disk_state *disk);

/* NULL if it has none. It lasts as long as `disk`, like the next. */
const char *disk_state_own_path(disk_state *disk);

/* Notes a draft to remove when the document and its snapshots have let go of the files in it. */
void disk_state_note_leftover(disk_state *disk, const char *absolute_path);

/* Whether it was recovered from that path, and has not been saved there since. */
bool disk_state_is_recovered(disk_state *disk);

/* Made on first need. */
path_state *disk_state_at_path(disk_state *disk, const char *absolute_path, sheaf_error **error);

#endif
