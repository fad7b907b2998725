#include "base/replace.h"

#include "base/file.h"
#include "base/text.h"
#include "base/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

#define OWN_DESCRIPTORS "/proc/self/fd"

enum {
    MOST_LINKS = 40,
    ATTRIBUTE_ROOM = 4096,
    ABANDONED_AFTER = 3600, /* seconds */
    MOST_SWEPT = 1000       /* names, so that a save costs the same in a folder of any size */
};

static bool refuse(int cause)
{
    errno = cause;
    return false;
}

static bool join(char path[PATH_MAX], const char *folder, const char *name)
{
    const char *slash = folder[0] && folder[1] ? "/" : "";
    if (strlen(folder) + strlen(slash) + strlen(name) >= PATH_MAX)
        return refuse(ENAMETOOLONG);
    stpcpy(stpcpy(stpcpy(path, folder), slash), name);
    return true;
}

/* Like realpath, but the last part need not exist, and may be a link to what does not. */
static bool resolve(char resolved[PATH_MAX], const char *path)
{
    char wanted[PATH_MAX];
    char folder[PATH_MAX];
    if (!(*path || refuse(ENOENT)) || !join(wanted, "", path))
        return false;
    for (int links = 0; links < MOST_LINKS; links++) {
        for (size_t end = strlen(wanted); end > 1 && wanted[end - 1] == '/'; end--)
            wanted[end - 1] = '\0';
        char *slash = strrchr(wanted, '/');
        const char *last = slash ? slash + 1 : wanted;
        if (!*last || strcmp(last, ".") == 0 || strcmp(last, "..") == 0)
            return realpath(wanted, resolved) != NULL;
        if (slash)
            *slash = '\0';
        const char *above = !slash ? "." : slash == wanted ? "/" : wanted;
        if (!realpath(above, folder) || !join(resolved, folder, last))
            return false;
        char link[PATH_MAX];
        ssize_t length = readlink(resolved, link, sizeof link - 1);
        if (length < 0)
            return errno == ENOENT || errno == EINVAL;
        link[length] = '\0';
        if (!join(wanted, link[0] == '/' ? "" : folder, link))
            return false;
    }
    return refuse(ELOOP);
}

bool place_find(place *target, const char *path)
{
    target->folder = -1;
    if (!resolve(target->path, path))
        return false;
    char *slash = strrchr(target->path, '/');
    target->name = slash[1] ? slash + 1 : ".";
    *slash = '\0';
    target->folder = open(slash == target->path ? "/" : target->path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    *slash = '/';
    return target->folder >= 0;
}

bool place_look(place *target)
{
    target->exists = fstatat(target->folder, target->name, &target->status, AT_SYMLINK_NOFOLLOW) == 0;
    return target->exists || errno == ENOENT;
}

void place_close(place *target)
{
    file_close(target->folder);
    target->folder = -1;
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

/* Access control lists are among them. */
static void inherit_attributes(int draft, const char *old_path)
{
    char names[ATTRIBUTE_ROOM];
    ssize_t total = llistxattr(old_path, names, sizeof names);
    for (ssize_t at = 0; at < total; at += (ssize_t)strlen(names + at) + 1) {
        char value[ATTRIBUTE_ROOM];
        ssize_t size = lgetxattr(old_path, names + at, value, sizeof value);
        if (size >= 0)
            fsetxattr(draft, names + at, value, (size_t)size, 0);
    }
}

bool draft_inherit(int draft, const char *old_path, const struct stat *old)
{
    struct stat made;
    if (fstat(draft, &made) != 0)
        return false;
    mode_t mode = old->st_mode & ALLPERMS;
    if ((made.st_uid != old->st_uid || made.st_gid != old->st_gid) && fchown(draft, old->st_uid, old->st_gid) != 0) {
        mode &= ~(mode_t)(S_ISUID | S_ISGID);
        /* What the old group was allowed must not pass to another. */
        if (fchown(draft, (uid_t)-1, old->st_gid) != 0)
            mode = (mode & ~(mode_t)S_IRWXG) | (mode & S_IRWXO) << 3;
    }
    inherit_attributes(draft, old_path);
    return (made.st_mode & ALLPERMS) == mode || fchmod(draft, mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

static bool invent_name(char name[DRAFT_NAME_SIZE])
{
    uint64_t number;
    if (getrandom(&number, sizeof number, 0) < 0)
        return false;
    snprintf(name, DRAFT_NAME_SIZE, DRAFT_PREFIX "%016" PRIx64, number);
    return true;
}

int draft_new_file(int folder, mode_t mode, bool hidden, char name[DRAFT_NAME_SIZE])
{
    name[0] = '\0';
    if (hidden && access(OWN_DESCRIPTORS, X_OK) == 0) {
        int draft = openat(folder, ".", O_WRONLY | O_CLOEXEC | O_TMPFILE, mode);
        if (draft >= 0 || errno != EOPNOTSUPP)
            return draft;
    }
    return invent_name(name) ? openat(folder, name, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode) : -1;
}

int draft_new_folder(int folder, char name[DRAFT_NAME_SIZE])
{
    if (!invent_name(name) || mkdirat(folder, name, ACCESSPERMS) != 0)
        return -1;
    return openat(folder, name, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
}

bool draft_reveal(int folder, int draft, char name[DRAFT_NAME_SIZE])
{
    if (name[0])
        return true;
    char path[sizeof OWN_DESCRIPTORS + 16];
    snprintf(path, sizeof path, OWN_DESCRIPTORS "/%d", draft);
    return invent_name(name) && linkat(AT_FDCWD, path, folder, name, AT_SYMLINK_FOLLOW) == 0;
}

/* An exchange can be taken back. It also spares the flush that ext4 starts when a file is renamed over another,
 * which takes four times as long as writing it. */
bool draft_install(int folder, const char *draft, const char *name, bool durable)
{
    bool exchanged = renameat2(folder, draft, folder, name, RENAME_EXCHANGE) == 0;
    bool was_absent = !exchanged && errno == ENOENT;
    if (!exchanged && !was_absent && errno != EINVAL && errno != ENOSYS)
        return false;
    if (!exchanged && renameat(folder, draft, folder, name) != 0)
        return false;
    if (!durable || file_sync(folder, "."))
        return true;
    int cause = errno;
    if (exchanged)
        renameat2(folder, draft, folder, name, RENAME_EXCHANGE);
    else if (was_absent)
        renameat(folder, name, folder, draft);
    return refuse(cause);
}

/* The saver of a folder holds its lock. One of a file that has stalled so long loses only its save, with an error. */
static void remove_if_abandoned(int folder, const char *name)
{
    struct stat status;
    int draft = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    if (draft >= 0 && fstat(draft, &status) == 0 && status.st_uid == geteuid() &&
        status.st_mtime < time(NULL) - ABANDONED_AFTER && flock(draft, LOCK_EX | LOCK_NB) == 0)
        tree_remove(folder, name);
    file_close(draft);
}

static bool sweep_child(void *seen, int folder, const char *name)
{
    if (starts_with(name, DRAFT_PREFIX) && strlen(name) == DRAFT_NAME_SIZE - 1)
        remove_if_abandoned(folder, name);
    return ++*(int *)seen < MOST_SWEPT;
}

void drafts_sweep(int folder)
{
    tree_each_child(folder, ".", sweep_child, &(int){0});
}
