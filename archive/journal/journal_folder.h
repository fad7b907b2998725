/* One journal's folder, and the lock that shows it to be a running program's. Its name is a hash of the document's own
 * path, a hyphen and random digits, so opening a document reads no other's journal. */
#ifndef ARCHIVE_JOURNAL_JOURNAL_FOLDER_H
#define ARCHIVE_JOURNAL_JOURNAL_FOLDER_H

#include "base/file.h"

#include <sheaf/runtime.h>

#include <limits.h>
#include <sys/types.h>

#define STEPS_FILE "steps"
#define LOCK_FILE "lock"
#define DRAFT_FILE "draft"

enum {
    JOURNAL_PREFIX_LENGTH = 17,
    JOURNAL_NAME_LENGTH = JOURNAL_PREFIX_LENGTH + RANDOM_DIGITS
};

/* A zeroed one is not held. */
typedef struct journal_folder {
    void *lock; /* a mapping of the locked file */
    pid_t holder;
    int descriptor;
    char path[PATH_MAX];
} journal_folder;

/* The folder that they all lie in, which need not exist. */
const char *journals_parent(const sheaf_runtime *runtime, sheaf_error **error);

bool is_journal_name(const char *name);

/* How the names begin for a document's own path, which may be NULL. */
void journal_name_prefix(const char *own_path, char prefix[JOURNAL_PREFIX_LENGTH + 1]);

/* Makes and holds one. With `syncs` it waits for the disk. */
bool journal_folder_make(journal_folder *folder, const char *parent, const char *own_path, bool syncs,
                         sheaf_error **error);

/* Holds one that nobody else does. `is_editing` is what journal_is_being_edited will tell of it. */
bool journal_folder_claim(journal_folder *folder, const char *parent, const char *name, bool is_editing,
                          sheaf_error **error);

/* Whether an open document has it, in any process. */
bool journal_is_being_edited(const char *path);

/* After a fork, the child holds none. */
bool journal_folder_is_held(const journal_folder *folder);

const char *journal_folder_name(const journal_folder *folder);

/* Gives it the name for another path, if it can. */
void journal_folder_rename(journal_folder *folder, const char *own_path);

/* An empty DRAFT_FILE that only the user can read. Returns a descriptor, or -1 with the cause in errno. */
int journal_folder_new_draft(const journal_folder *folder);

/* These two take one that is not held, and leave it zeroed. */
void journal_folder_leave(journal_folder *folder);
bool journal_folder_remove(journal_folder *folder); /* on failure the cause is in errno */

#endif
