#include "base/replace.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#define OWN_DESCRIPTORS "/proc/self/fd"

enum {
    MOST_LINKS = 40,        /* as many as the kernel follows */
    ABANDONED_AFTER = 3600, /* seconds */
    MOST_SWEPT = 1000       /* names, so that a save costs the same in a folder of any size */
};

/* Returns false. */
static bool set_errno(int cause)
{
    errno = cause;
    return false;
}

static bool join(char path[PATH_MAX], const char *folder, const char *name)
{
    const char *slash = strlen(folder) > 1 ? "/" : ""; /* `folder` is "", "/" or a longer absolute path */
    if (strlen(folder) + strlen(slash) + strlen(name) >= PATH_MAX)
        return set_errno(ENAMETOOLONG);
    stpcpy(stpcpy(stpcpy(path, folder), slash), name);
    return true;
}

/* Resolves all of `path` but its last part, which begins after `slash`, or at its start if that is NULL. */
static bool resolve_folder(char folder[PATH_MAX], char *path, char *slash)
{
    if (!slash)
        return realpath(".", folder) != NULL;
    if (slash == path)
        return realpath("/", folder) != NULL;
    *slash = '\0';
    return realpath(path, folder) != NULL;
}

/* Like realpath, but the last part need not exist, and may be a link to what does not. */
static bool resolve(char resolved[PATH_MAX], const char *path)
{
    char wanted[PATH_MAX];
    char folder[PATH_MAX];
    if (!*path)
        return set_errno(ENOENT);
    if (!join(wanted, "", path))
        return false;
    for (int links = 0; links < MOST_LINKS; links++) {
        wanted[path_trimmed_length(wanted)] = '\0';
        char *slash = strrchr(wanted, '/');
        const char *last = slash ? slash + 1 : wanted;
        if (!*last || text_equal(last, ".") || text_equal(last, ".."))
            return realpath(wanted, resolved) != NULL;
        if (!resolve_folder(folder, wanted, slash) || !join(resolved, folder, last))
            return false;
        char link[PATH_MAX];
        ssize_t length = readlink(resolved, link, sizeof link - 1);
        if (length < 0)
            return errno == ENOENT || errno == EINVAL; /* nothing is there, or what is there is no link */
        link[length] = '\0';
        if (!join(wanted, link[0] == '/' ? "" : folder, link))
            return false;
    }
    return set_errno(ELOOP);
}

bool location_find(file_location *location, const char *path)
{
    location->folder = -1;
    if (!resolve(location->path, path))
        return false;
    char *slash = strrchr(location->path, '/');
    location->name = slash[1] ? slash + 1 : ".";
    *slash = '\0';
    location->folder = open(slash == location->path ? "/" : location->path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    *slash = '/';
    return location->folder >= 0;
}

bool location_stat(file_location *location)
{
    location->exists = fstatat(location->folder, location->name, &location->status, AT_SYMLINK_NOFOLLOW) == 0;
    return location->exists || errno == ENOENT;
}

void location_close(file_location *location)
{
    file_close(location->folder);
    location->folder = -1;
}

bool check_replaceable(int folder, const char *name, const struct stat *status, const char *shown, sheaf_error **error)
{
    if (!S_ISREG(status->st_mode) && !S_ISDIR(status->st_mode))
        return fail(error, SHEAF_ERROR_PROTECTED, "%s is neither a file nor a folder; save under another name", shown);
    if (status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) {
        if (faccessat(folder, name, W_OK, AT_EACCESS) == 0)
            return true;
        if (errno != EACCES && errno != EPERM && errno != EROFS)
            return fail_errno(error, "cannot save %s", shown);
    }
    return fail(error, SHEAF_ERROR_PROTECTED, "%s is read-only; make it writable, or save under another name", shown);
}

static bool invent_name(char name[DRAFT_NAME_SIZE])
{
    memcpy(name, DRAFT_PREFIX, sizeof DRAFT_PREFIX);
    if (file_add_random_digits(name))
        return true;
    name[0] = '\0';
    return false;
}

int draft_new_file(int folder, mode_t mode, bool hidden, char name[DRAFT_NAME_SIZE])
{
    name[0] = '\0';
    if (hidden && access(OWN_DESCRIPTORS, X_OK) == 0) {
        int draft = openat(folder, ".", O_RDWR | O_CLOEXEC | O_TMPFILE, mode);
        if (draft >= 0 || !errno_is_unsupported(errno))
            return draft;
    }
    if (!invent_name(name))
        return -1;
    return openat(folder, name, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode);
}

int draft_new_folder(int folder, mode_t mode, char name[DRAFT_NAME_SIZE])
{
    if (!invent_name(name) || mkdirat(folder, name, mode) != 0)
        return -1;
    return openat(folder, name, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
}

bool draft_reveal(int folder, int draft, char name[DRAFT_NAME_SIZE])
{
    if (name[0])
        return true;
    char path[sizeof OWN_DESCRIPTORS + 16];
    snprintf(path, sizeof path, OWN_DESCRIPTORS "/%d", draft);
    if (!invent_name(name))
        return false;
    return linkat(AT_FDCWD, path, folder, name, AT_SYMLINK_FOLLOW) == 0;
}

/* Unlike a rename over the old file, an exchange can be taken back. It also spares the flush that ext4 starts when a
 * file is renamed over another, which takes four times as long as writing it. */
swap_result draft_install(int folder, const char *draft, const char *name, swap_mode mode, bool durable)
{
    swap_result result = swap_names(folder, draft, name, mode);
    if (!swap_succeeded(result) || !durable || file_sync(folder, "."))
        return result;
    int cause = errno;
    if (result == SWAP_DONE)
        result = swap_names(folder, name, draft, SWAP_REVERSIBLY);
    errno = cause;
    return result == SWAP_STRANDED ? SWAP_STRANDED : SWAP_FAILED;
}

bool fail_install(swap_result result, const char *shown, sheaf_error **error)
{
    if (result == SWAP_STRANDED)
        return fail_errno(error,
                          "cannot save %s, whose name is now unused; a good copy lies beside it, under a hidden name "
                          "that starts with .sheaf-",
                          shown);
    if (errno == EEXIST)
        return fail(error, SHEAF_ERROR_CHANGED, "%s was saved by someone else at the same moment", shown);
    return fail_errno(error, "cannot save %s", shown);
}

/* A folder's draft is locked while its save runs. A file's is not, so a save that has stalled for ABANDONED_AFTER may
 * lose its draft; it then fails with an error, and the document is unharmed. */
static void remove_if_abandoned(int folder, const char *name)
{
    int draft = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    if (draft < 0)
        return;
    struct stat status;
    if (fstat(draft, &status) == 0 && status.st_uid == geteuid() && status.st_mtime < time(NULL) - ABANDONED_AFTER) {
        if (flock(draft, LOCK_EX | LOCK_NB) == 0)
            tree_remove(folder, name);
    }
    file_close(draft);
}

static bool sweep_child(void *context, int folder, const char *name)
{
    int *names_seen = context;
    if (starts_with(name, DRAFT_PREFIX) && strlen(name) == DRAFT_NAME_SIZE - 1)
        remove_if_abandoned(folder, name);
    *names_seen += 1;
    return *names_seen < MOST_SWEPT;
}

void drafts_sweep(int folder)
{
    int names_seen = 0;
    tree_each_child(folder, ".", sweep_child, &names_seen);
}
