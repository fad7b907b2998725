/* The calls of tree.h that need no memory from the host. The command links this file too: see cli/files.am. */
#include "base/tree.h"

#include "base/file.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool visit_children(DIR *listing, child_fn *visit, void *context)
{
    for (;;) {
        errno = 0;
        const struct dirent *child = readdir(listing);
        if (!child)
            return errno == 0;
        if (text_equal(child->d_name, ".") || text_equal(child->d_name, ".."))
            continue;
        if (!visit(context, dirfd(listing), child->d_name))
            return false;
    }
}

static bool each_child(int folder, const char *path, int open_flags, child_fn *visit, void *context)
{
    int inner = openat(folder, path, O_RDONLY | O_CLOEXEC | O_DIRECTORY | open_flags);
    if (inner < 0)
        return false;
    DIR *listing = fdopendir(inner);
    if (!listing) {
        file_close(inner);
        return false;
    }
    bool ok = visit_children(listing, visit, context);
    int cause = errno;
    closedir(listing);
    errno = cause;
    return ok;
}

bool tree_each_child(int folder, const char *path, child_fn *visit, void *context)
{
    return each_child(folder, path, O_NOFOLLOW, visit, context);
}

/* ---- Walking ---- */

/* A folder that a walk is inside. */
typedef struct walk_level {
    tree_walker *walker;
    const struct walk_level *outer;
    struct stat status;
} walk_level;

static bool extend_path(tree_walker *walker, const char *name)
{
    size_t length = strlen(walker->path);
    const char *slash = length > 0 && walker->path[length - 1] != '/' ? "/" : "";
    if (length + strlen(slash) + strlen(name) >= sizeof walker->path) {
        errno = ENAMETOOLONG;
        return false;
    }
    stpcpy(stpcpy(walker->path + length, slash), name);
    return true;
}

static bool repeats_an_outer_level(const walk_level *level)
{
    for (const walk_level *outer = level->outer; outer; outer = outer->outer)
        if (outer->status.st_dev == level->status.st_dev && outer->status.st_ino == level->status.st_ino)
            return true;
    return false;
}

static bool walk_child(void *context, int folder, const char *name);

static bool walk_from(walk_level *level, int folder, const char *name, bool follows_link)
{
    bool followed = follows_link && fstatat(folder, name, &level->status, 0) == 0;
    if (!followed && fstatat(folder, name, &level->status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (repeats_an_outer_level(level)) {
        errno = ELOOP;
        return false;
    }
    if (!level->walker->visit(level->walker, &level->status))
        return false;
    if (!S_ISDIR(level->status.st_mode))
        return true;
    return each_child(folder, name, followed ? 0 : O_NOFOLLOW, walk_child, level);
}

static bool walk_child(void *context, int folder, const char *name)
{
    const walk_level *outer = context;
    tree_walker *walker = outer->walker;
    size_t outer_length = strlen(walker->path);
    if (!extend_path(walker, name))
        return false;
    if (!outer->outer)
        walker->below_top = walker->path + strlen(walker->path) - strlen(name);
    walk_level level = {.walker = walker, .outer = outer};
    if (!walk_from(&level, folder, name, walker->follows_links))
        return false;
    walker->path[outer_length] = '\0';
    return true;
}

bool tree_walk(tree_walker *walker, const char *top)
{
    walker->path[0] = '\0';
    walker->below_top = "";
    if (!extend_path(walker, top))
        return false;
    walk_level level = {.walker = walker};
    return walk_from(&level, AT_FDCWD, top, true);
}

/* ---- Removing, linking and syncing ---- */

static bool remove_and_go_on(void *context, int folder, const char *name)
{
    (void)context;
    tree_remove(folder, name);
    return true;
}

bool tree_remove(int folder, const char *path)
{
    if (unlinkat(folder, path, 0) == 0 || errno == ENOENT)
        return true;
    if (errno != EISDIR)
        return false;
    if (!tree_each_child(folder, path, remove_and_go_on, NULL))
        return false;
    return unlinkat(folder, path, AT_REMOVEDIR) == 0;
}

static bool link_into(void *new_folder, int folder, const char *name);

static bool link_as(int folder, const char *name, int new_folder, const char *new_name)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (!S_ISDIR(status.st_mode))
        return linkat(folder, name, new_folder, new_name, 0) == 0;
    if (mkdirat(new_folder, new_name, status.st_mode | S_IRWXU) != 0)
        return false;
    int made = openat(new_folder, new_name, O_PATH | O_DIRECTORY | O_CLOEXEC);
    bool ok = made >= 0 && tree_each_child(folder, name, link_into, &made);
    file_close(made);
    if (ok)
        return true;
    int cause = errno;
    tree_remove(new_folder, new_name);
    errno = cause;
    return false;
}

static bool link_into(void *new_folder, int folder, const char *name)
{
    return link_as(folder, name, *(int *)new_folder, name);
}

bool tree_link(int folder, const char *from, const char *to)
{
    return link_as(folder, from, folder, to);
}

static bool sync_child(void *context, int folder, const char *name)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return false;
    if (S_ISLNK(status.st_mode))
        return true;
    if (S_ISDIR(status.st_mode) && !tree_each_child(folder, name, sync_child, context))
        return false;
    return file_sync(folder, name);
}

bool tree_sync(int folder, const char *path)
{
    return sync_child(NULL, folder, path);
}
