/* Swapping two names, also on file systems without RENAME_EXCHANGE, such as NFS, SMB and exFAT. No step removes a copy
 * unless another is in place. The command links this file too: see cli/files.am. */
#include "base/file.h"
#include "base/replace.h"
#include "base/text.h"
#include "base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    ASIDE_START = sizeof ASIDE_PREFIX + RANDOM_DIGITS, /* the bytes before the name, with the hyphen */
    ASIDE_NAME_ROOM = NAME_MAX - ASIDE_START
};

static bool is_there(int folder, const char *name, struct stat *status)
{
    int cause = errno;
    bool found = fstatat(folder, name, status, AT_SYMLINK_NOFOLLOW) == 0;
    errno = cause;
    return found;
}

static bool is_folder(int folder, const char *name)
{
    struct stat status;
    return is_there(folder, name, &status) && S_ISDIR(status.st_mode);
}

/* Keeps errno, as does everything here that tidies up after a failure. */
static void discard(int folder, const char *name)
{
    int cause = errno;
    tree_remove(folder, name);
    errno = cause;
}

/* overlayfs does not rename a folder of its lower layer. */
static bool move_by_linking(int folder, const char *from, const char *to)
{
    if (!tree_link(folder, from, to))
        return false;
    return tree_remove(folder, from);
}

/* Fails with EEXIST if `to` is in use. */
static bool move(int folder, const char *from, const char *to)
{
    if (renameat2(folder, from, folder, to, RENAME_NOREPLACE) == 0)
        return true;
    if (errno == EXDEV && is_folder(folder, from))
        return move_by_linking(folder, from, to);
    if (!errno_is_unsupported(errno))
        return false;
    if (linkat(folder, from, folder, to, 0) == 0) {
        unlinkat(folder, from, 0);
        return true;
    }
    if (errno == EEXIST || is_there(folder, to, &(struct stat){0})) {
        errno = EEXIST;
        return false;
    }
    if (renameat(folder, from, folder, to) == 0)
        return true;
    if (errno == EXDEV && is_folder(folder, from))
        return move_by_linking(folder, from, to);
    if (errno == ENOTEMPTY || errno == EISDIR || errno == ENOTDIR) /* someone has taken the name since that look */
        errno = EEXIST;
    return false;
}

static bool move_back(int folder, const char *from, const char *to)
{
    int cause = errno;
    bool moved = move(folder, from, to);
    errno = cause;
    return moved;
}

static bool invent_name_aside(char aside[PATH_MAX], const char *path)
{
    const char *name = basename(path);
    if (snprintf(aside, PATH_MAX, "%.*s" ASIDE_PREFIX, (int)(name - path), path) >= PATH_MAX - NAME_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (!file_add_random_digits(aside))
        return false;
    snprintf(aside + strlen(aside), ASIDE_NAME_ROOM + 2, "-%s", name);
    return true;
}

/* Some file systems remove `to` and then fail. That leaves `from` as the only copy. */
static swap_result overwrite(int folder, const char *from, const char *to)
{
    if (renameat(folder, from, folder, to) == 0)
        return SWAP_OVERWROTE;
    if (is_there(folder, to, &(struct stat){0}))
        return SWAP_FAILED;
    if (move_back(folder, from, to))
        return SWAP_OVERWROTE;
    char aside[PATH_MAX];
    int cause = errno;
    if (invent_name_aside(aside, to))
        move(folder, from, aside);
    errno = cause;
    return SWAP_STRANDED;
}

/* With the old copy at `aside`, and perhaps nothing at `to`. */
static swap_result restore(int folder, const char *aside, const char *to)
{
    if (!is_there(folder, to, &(struct stat){0}))
        return move_back(folder, aside, to) ? SWAP_FAILED : SWAP_STRANDED;
    if (errno == EEXIST) /* someone else has put theirs there */
        discard(folder, aside);
    return SWAP_FAILED;
}

/* The old copy waits beside `to`, and not beside `from`, which callers clear away. So it outlives a process that is
 * killed before the new copy is in place. */
static swap_result swap_in_steps(int folder, const char *from, const char *to, bool may_overwrite)
{
    char aside[PATH_MAX];
    if (!invent_name_aside(aside, to))
        return SWAP_FAILED;
    /* A file can have two names, and then `to` is never absent. */
    if (may_overwrite && linkat(folder, to, folder, aside, 0) == 0) {
        swap_result result = overwrite(folder, from, to);
        if (result == SWAP_FAILED)
            discard(folder, aside);
        if (result != SWAP_OVERWROTE)
            return result;
    } else if (!move(folder, to, aside)) {
        return SWAP_FAILED;
    } else if (!move(folder, from, to)) {
        return restore(folder, aside, to);
    }
    if (move(folder, aside, from))
        return SWAP_DONE;
    if (!move_back(folder, to, from))
        return SWAP_OVERWROTE;
    return restore(folder, aside, to);
}

swap_result swap_names(int folder, const char *from, const char *to, swap_mode mode)
{
    if (mode == SWAP_IF_UNUSED)
        return move(folder, from, to) ? SWAP_DONE : SWAP_FAILED;
    if (mode == SWAP_OVER_FILE && is_folder(folder, to)) {
        errno = EISDIR;
        return SWAP_FAILED;
    }
    if (renameat2(folder, from, folder, to, RENAME_EXCHANGE) == 0)
        return SWAP_DONE;
    if (errno != ENOENT && errno != EXDEV && !errno_is_unsupported(errno))
        return SWAP_FAILED;
    struct stat old;
    if (fstatat(folder, to, &old, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT && move(folder, from, to) ? SWAP_DONE : SWAP_FAILED;
    bool may_overwrite =
        !S_ISDIR(old.st_mode) && !is_folder(folder, from) && file_system_at(folder, to) != FILE_SYSTEM_SMB;
    if (may_overwrite && mode != SWAP_REVERSIBLY)
        return overwrite(folder, from, to);
    return swap_in_steps(folder, from, to, may_overwrite);
}

typedef struct aside_search {
    const char *name;
    char *found; /* where its name goes */
} aside_search;

static bool is_not_the_aside(void *context, int folder, const char *name)
{
    (void)folder;
    const aside_search *search = context;
    if (!starts_with(name, ASIDE_PREFIX) || strlen(name) <= ASIDE_START)
        return true;
    if (strncmp(name + ASIDE_START, search->name, ASIDE_NAME_ROOM) != 0)
        return true;
    stpcpy(search->found, name);
    return false;
}

bool swap_find_aside(const char *path, char aside[PATH_MAX])
{
    const char *name = basename(path);
    int length = (int)(name - path);
    if (snprintf(aside, PATH_MAX, "%.*s.", length, path) >= PATH_MAX - NAME_MAX)
        return false;
    tree_each_child(AT_FDCWD, aside, is_not_the_aside, &(aside_search){name, aside + length});
    return starts_with(aside + length, ASIDE_PREFIX);
}
