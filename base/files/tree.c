#include "base/tree.h"

#include "base/file.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

bool tree_each_child(int folder, const char *path, child_fn *visit, void *context)
{
    int inner = openat(folder, path, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
    DIR *listing = inner >= 0 ? fdopendir(inner) : NULL;
    if (!listing) {
        file_close(inner);
        return false;
    }
    bool ok = true;
    for (const struct dirent *child; ok;) {
        errno = 0;
        child = readdir(listing);
        if (!child) {
            ok = errno == 0;
            break;
        }
        ok = text_equal(child->d_name, ".") || text_equal(child->d_name, "..") || visit(context, inner, child->d_name);
    }
    int cause = errno;
    closedir(listing);
    errno = cause;
    return ok;
}

typedef struct listing {
    memory_arena *arena;
    const char *prefix;
    name_list *names;
} listing;

static bool note_name(void *context, int folder, const char *name)
{
    (void)folder;
    const listing *list = context;
    ARENA_PUSH(list->arena, *list->names, arena_printf(list->arena, "%s%s", list->prefix, name));
    if (list->arena->failed)
        errno = ENOMEM;
    return !list->arena->failed;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool tree_list(memory_arena *arena, int folder, const char *path, const char *prefix, name_list *names)
{
    *names = (name_list){0};
    if (!tree_each_child(folder, path, note_name, &(listing){arena, prefix, names}) && errno != ENOENT)
        return false;
    if (names->count > 1)
        qsort(names->items, names->count, sizeof *names->items, by_name);
    return true;
}

static bool remove_child(void *context, int folder, const char *name)
{
    if (unlinkat(folder, name, 0) == 0 || errno == ENOENT)
        return true;
    return errno == EISDIR && tree_each_child(folder, name, remove_child, context) &&
           unlinkat(folder, name, AT_REMOVEDIR) == 0;
}

bool tree_remove(int folder, const char *path)
{
    return remove_child(NULL, folder, path);
}

static bool sync_child(void *context, int folder, const char *name)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        (S_ISDIR(status.st_mode) && !tree_each_child(folder, name, sync_child, context)))
        return false;
    return S_ISLNK(status.st_mode) || file_sync(folder, name);
}

bool tree_sync(int folder, const char *path)
{
    return sync_child(NULL, folder, path);
}
