#include "archive/links/confined_path.h"

#include "base/text.h"
#include "object/links.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum {
    MOST_SYMBOLIC_LINKS = 40 /* as in the kernel */
};

/* A folder is not inside itself: as a linked document, it would open the folder above to its own links. */
static bool is_inside(const name_list *folders, const char *path)
{
    EACH (folder, *folders)
        if (folder_contains(*folder, path) && !text_equal(*folder, path))
            return true;
    return false;
}

/* Such a path is known to be a folder and no link, without a look. */
static bool is_on_the_way(const name_list *folders, const char *path)
{
    EACH (folder, *folders)
        if (folder_contains(path, *folder))
            return true;
    return false;
}

static confined_result failure(int cause)
{
    errno = cause;
    return CONFINED_FAILED;
}

static void drop_last_name(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
}

/* Makes `pending` the target of the symbolic link `real` and then `rest`, and takes `real` back to where that starts.
 */
static bool expand_link(char *real, char pending[PATH_MAX], const char *rest)
{
    char target[PATH_MAX];
    ssize_t length = readlink(real, target, sizeof target);
    if (length <= 0)
        return false;
    size_t rest_size = strlen(rest) + 1;
    if ((size_t)length + rest_size > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(pending + length, rest, rest_size);
    memcpy(pending, target, (size_t)length);
    if (target[0] == '/')
        real[0] = '\0';
    else
        drop_last_name(real);
    return true;
}

confined_result confined_resolve(const name_list *folders, const char *path, char real[PATH_MAX], struct stat *status)
{
    char pending[PATH_MAX];
    if (snprintf(pending, sizeof pending, "%s", path) >= PATH_MAX)
        return failure(ENAMETOOLONG);
    real[0] = '\0'; /* the root */
    unsigned link_count = 0;
    for (const char *rest = pending; *(rest += strspn(rest, "/"));) {
        const char *name = rest;
        size_t length = strcspn(name, "/"), end = strlen(real);
        rest += length;
        if (word_equal(name, length, ".."))
            drop_last_name(real);
        if (word_equal(name, length, "..") || word_equal(name, length, "."))
            continue;
        if (snprintf(real + end, PATH_MAX - end, "/%.*s", (int)length, name) >= (int)(PATH_MAX - end))
            return failure(ENAMETOOLONG);
        if (is_on_the_way(folders, real))
            continue;
        if (!is_inside(folders, real))
            return CONFINED_OUTSIDE;
        if (lstat(real, status) != 0)
            return CONFINED_FAILED;
        if (!S_ISLNK(status->st_mode)) {
            if (*rest && !S_ISDIR(status->st_mode))
                return failure(ENOTDIR);
            continue;
        }
        if (++link_count > MOST_SYMBOLIC_LINKS)
            return failure(ELOOP);
        if (!expand_link(real, pending, rest))
            return CONFINED_FAILED;
        rest = pending;
    }
    if (!is_inside(folders, real))
        return CONFINED_OUTSIDE;
    return lstat(real, status) == 0 ? CONFINED_FOUND : CONFINED_FAILED;
}
