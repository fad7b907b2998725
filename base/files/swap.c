/* Swapping two names, also on file systems without RENAME_EXCHANGE, such as NFS, SMB and exFAT.
 * The command links this file too: see cli/files.am. */
#include "base/file.h"
#include "base/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Hidden, so that no search finds it, and not a draft's, so that drafts_sweep leaves it alone. */
#define ASIDE_PREFIX ".sheaf-old-"

static bool move(int folder, const char *from, const char *to)
{
    return renameat(folder, from, folder, to) == 0;
}

/* Keeps errno, which tells why the move is taken back. */
static void move_back(int folder, const char *from, const char *to)
{
    int cause = errno;
    renameat(folder, from, folder, to);
    errno = cause;
}

static bool invent_name_beside(char aside[PATH_MAX], const char *path)
{
    int folder_length = (int)(basename(path) - path);
    if (snprintf(aside, PATH_MAX, "%.*s" ASIDE_PREFIX, folder_length, path) >= PATH_MAX - RANDOM_DIGITS) {
        errno = ENAMETOOLONG;
        return false;
    }
    return file_add_random_digits(aside);
}

/* Moves `from` to `to`, and leaves what was there at `aside`. On failure all is as it was. */
static bool move_in(int folder, const char *from, const char *to, const char *aside, bool both_are_files)
{
    /* A file can have two names, and then `to` is never absent. */
    if (both_are_files && linkat(folder, to, folder, aside, 0) == 0) {
        if (move(folder, from, to))
            return true;
        int cause = errno;
        unlinkat(folder, aside, 0);
        errno = cause;
        return false;
    }
    if (!move(folder, to, aside))
        return false;
    if (move(folder, from, to))
        return true;
    move_back(folder, aside, to);
    return false;
}

/* The old copy waits beside `to`, and not beside `from`, which callers clear away. So it outlives a process that is
 * killed before the new copy is in place. */
static bool swap_in_steps(int folder, const char *from, const char *to)
{
    struct stat incoming, outgoing;
    if (fstatat(folder, from, &incoming, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (fstatat(folder, to, &outgoing, AT_SYMLINK_NOFOLLOW) != 0) {
        if (errno != ENOENT)
            return false;
        return move(folder, from, to);
    }
    char aside[PATH_MAX];
    if (!invent_name_beside(aside, to))
        return false;
    if (!move_in(folder, from, to, aside, !S_ISDIR(incoming.st_mode) && !S_ISDIR(outgoing.st_mode)))
        return false;
    if (move(folder, aside, from))
        return true;
    move_back(folder, to, from);
    move_back(folder, aside, to);
    return false;
}

swap_result swap_names(int folder, const char *from, const char *to, bool in_one_step)
{
    if (renameat2(folder, from, folder, to, RENAME_EXCHANGE) == 0)
        return SWAP_DONE;
    if (errno == ENOENT)
        return move(folder, from, to) ? SWAP_DONE : SWAP_FAILED;
    if (errno != EINVAL && errno != ENOSYS)
        return SWAP_FAILED;
    if (in_one_step)
        return move(folder, from, to) ? SWAP_OVERWROTE : SWAP_FAILED;
    return swap_in_steps(folder, from, to) ? SWAP_DONE : SWAP_FAILED;
}
