/* Replacing a user's file or folder in one step: a draft is made beside it, and then takes its name.
 * Functions that take no `error` leave the cause in errno. Names are relative to the descriptor `folder`. */
#ifndef BASE_REPLACE_H
#define BASE_REPLACE_H

#include "base/file.h"

#include <limits.h>
#include <sys/stat.h>

#define DRAFT_PREFIX ".sheaf-draft-"

enum {
    DRAFT_NAME_SIZE = sizeof DRAFT_PREFIX + RANDOM_DIGITS
};

/* Where a path leads once its symbolic links are followed, even if nothing is there yet. */
typedef struct file_location {
    char path[PATH_MAX]; /* absolute */
    const char *name;    /* the last part of `path` */
    int folder;          /* a descriptor of the one that it lies in */
    bool exists;         /* whether something was there when location_stat was last called */
    struct stat status;  /* of what was there */
} file_location;

/* Fills in `path`, `name` and `folder`. Call location_close even if it fails. */
bool location_find(file_location *location, const char *path);

/* Fills in `exists` and `status`. */
bool location_stat(file_location *location);
void location_close(file_location *location);

/* Refuses a device and the like, and what is marked read-only even if the process could ignore the mark.
 * `shown` is its name in the message. */
bool check_replaceable(int folder, const char *name, const struct stat *status, const char *shown, sheaf_error **error);

/* Gives a draft the permissions of the file at `old_path`, and its owner and attributes as far as allowed. */
bool draft_inherit(int draft, const char *old_path, const struct stat *old);

/* Both return a descriptor, or -1, and store the draft's name. A file that is `hidden` has an empty name until
 * draft_reveal where the file system can do that, so that it vanishes if the process dies. */
int draft_new_file(int folder, mode_t mode, bool hidden, char name[DRAFT_NAME_SIZE]);
int draft_new_folder(int folder, char name[DRAFT_NAME_SIZE]);
bool draft_reveal(int folder, int draft, char name[DRAFT_NAME_SIZE]);

typedef enum swap_result {
    SWAP_FAILED,   /* both names are as they were */
    SWAP_DONE,     /* what was at `to`, if anything, is at `from`; swapping them the other way takes it back */
    SWAP_OVERWROTE /* what was at `to` is gone */
} swap_result;

/* Gives the file or folder `from` the name `to`, in one step where the file system can exchange names. Elsewhere it
 * takes several; but `in_one_step` it is one rename over the old file, which fails for a folder. That is for documents,
 * which must never be absent. */
swap_result swap_names(int folder, const char *from, const char *to, bool in_one_step);

/* Puts the draft in the place of `name`. Whether it succeeds or not, the caller then removes what is called `draft`. */
bool draft_install(int folder, const char *draft, const char *name, bool durable);

/* Removes the drafts that killed processes of this user left long ago. Whatever goes wrong is passed over. */
void drafts_sweep(int folder);

#endif
