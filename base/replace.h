/* Replacing a user's file or folder in one step: a draft is made beside it, and then takes its name.
 * Functions that take no `error` leave the cause in errno. Names are relative to the descriptor `folder`. */
#ifndef BASE_REPLACE_H
#define BASE_REPLACE_H

#include "base/file.h"

#include <limits.h>
#include <sys/stat.h>

#define DRAFT_PREFIX ".sheaf-draft-"

/* Begins the name of a good copy that lacks its own: random digits, a hyphen and that name follow. It is hidden, so
 * that no search finds it, and nothing sweeps it away. */
#define ASIDE_PREFIX ".sheaf-aside-"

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

/* Gives a draft the permissions of the file at `old_path`, and its owner and attributes as far as allowed. What cannot
 * be given leaves it with fewer readers, never more. */
bool draft_inherit(int draft, const char *old_path, const struct stat *old);

/* Both return a descriptor, or -1, and store the draft's name. A file that is `hidden` has an empty name until
 * draft_reveal where the file system can do that, so that it vanishes if the process dies. */
int draft_new_file(int folder, mode_t mode, bool hidden, char name[DRAFT_NAME_SIZE]);
int draft_new_folder(int folder, mode_t mode, char name[DRAFT_NAME_SIZE]);
bool draft_reveal(int folder, int draft, char name[DRAFT_NAME_SIZE]);

typedef enum swap_mode {
    SWAP_REVERSIBLY,  /* what was there is kept, so that swapping the other way takes it back */
    SWAP_WITHOUT_GAP, /* what was there may go, if that spares a moment in which nothing has the name */
    SWAP_OVER_FILE,   /* the same, but it fails with EISDIR if a folder is there */
    SWAP_IF_UNUSED    /* fails with EEXIST if anything is there */
} swap_mode;

typedef enum swap_result {
    SWAP_FAILED,   /* both names are as they were */
    SWAP_STRANDED, /* it failed, and nothing is at `to`. A good copy has been set aside, or else is still at `from`. */
    SWAP_DONE,     /* what was at `to`, if anything, is at `from` */
    SWAP_OVERWROTE /* what was at `to` is gone */
} swap_result;

static inline bool swap_succeeded(swap_result result)
{
    return result == SWAP_DONE || result == SWAP_OVERWROTE;
}

/* The one way in which a file or folder takes the place of another: `from` gets the name `to`. It is one step where the
 * file system can exchange names, and otherwise the fewest that are safe there. */
swap_result swap_names(int folder, const char *from, const char *to, swap_mode mode);

/* Finds a copy of `path` that a swap has left aside, since it failed or its process died. */
bool swap_find_aside(const char *path, char aside[PATH_MAX]);

/* swap_names, and with `durable` a wait for the disk. Unless it is stranded, the caller then removes `draft`. */
swap_result draft_install(int folder, const char *draft, const char *name, swap_mode mode, bool durable);

/* Tells why that has not succeeded. `shown` is what the message calls the file. */
bool fail_install(swap_result result, const char *shown, sheaf_error **error);

/* Waits for others who are about to replace the file, on any machine. Returns a descriptor whose closing ends the turn,
 * or -1 if there is no such file or no such lock. */
int replace_lock(int folder, const char *name);

/* Removes the drafts that killed processes of this user left long ago. Whatever goes wrong is passed over. */
void drafts_sweep(int folder);

#endif
