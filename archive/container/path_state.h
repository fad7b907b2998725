/* What a document knows of one path that it has read or written. */
#ifndef ARCHIVE_CONTAINER_PATH_STATE_H
#define ARCHIVE_CONTAINER_PATH_STATE_H

#include "archive/container/entry_set.h"

#include <pthread.h>

/* The members from `known` on change only under both `save_lock` and the disk state's lock, so either is enough to
 * read them. */
typedef struct path_state {
    pthread_mutex_t save_lock; /* held through a whole save to the path, and taken before any other lock */
    bool being_saved;          /* `save_lock` is held */
    bool known;                /* a read or a save of the path has succeeded, and the rest tells of the last one */
    bool is_damaged;           /* the document was recovered from it, so it has no fingerprint, and may hold more */
    unsigned file_form;
    uint64_t fingerprint;
    uint64_t attempted;       /* the fingerprint of a save that failed in its last step, and may be there even so */
    uint64_t moment;          /* of what was saved there: see disk_state_moment */
    uint64_t known_since;     /* by stamp_clock */
    entry_set attachments;    /* in a folder, the files that hold attachments, each with the blob that it holds */
    shared_blob *opened_file; /* the zip that is there, while attachments or carried entries may lie in it; or NULL */
    char path[];              /* absolute */
} path_state;

path_state *path_state_new(const sheaf_allocator *allocator, const char *path); /* NULL when memory runs out */
void path_state_free(const sheaf_allocator *allocator, path_state *state);

/* Waits for other threads' saves to the path. False if this thread is saving there already. */
bool path_state_begin_save(path_state *state);
void path_state_end_save(path_state *state);

#endif
