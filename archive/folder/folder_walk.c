/* What vanishes during the walk is passed over, since git and others may be at work in the folder. */
#include "archive/folder/folder_walk.h"

#include "archive/folder/folder_read.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool visit_all(const folder_walk *walk, const name_list *names, int depth, sheaf_error **error);

static bool fail_reading(const folder_walk *walk, const char *name, sheaf_error **error)
{
    return fail_errno(error, "cannot read %s/%s", walk->path, name);
}

static bool visit_folder(const folder_walk *walk, const char *name, mode_t mode, int depth, sheaf_error **error)
{
    if (!walk->visit(walk->context, name, mode, NULL, error))
        return false;
    memory_arena arena = {.allocator = *walk->allocator};
    name_list names;
    bool ok = tree_list(&arena, walk->folder, name, arena_printf(&arena, "%s/", name), &names);
    if (ok)
        ok = visit_all(walk, &names, depth + 1, error);
    else
        fail_reading(walk, name, error);
    arena_free(&arena);
    return ok;
}

static shared_blob *read_link(const folder_walk *walk, const char *name, sheaf_error **error)
{
    char link[PATH_MAX];
    ssize_t length = readlinkat(walk->folder, name, link, sizeof link);
    if (length >= 0)
        return blob_copy_memory(walk->allocator, link, (size_t)length, error);
    fail_reading(walk, name, error);
    return NULL;
}

static bool visit_file(const folder_walk *walk, const char *name, mode_t mode, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    shared_blob *content;
    if (S_ISLNK(mode))
        content = read_link(walk, name, &cause);
    else
        content = folder_read_file(walk->allocator, walk->folder, walk->path, name, &cause);
    if (!content && sheaf_error_errno(cause) == ENOENT) {
        sheaf_error_free(cause);
        return true;
    }
    if (!content)
        return fail_with(error, cause);
    bool ok = walk->visit(walk->context, name, mode, content, error);
    blob_unref(content);
    return ok;
}

static bool is_passed_over(const folder_walk *walk, const char *name)
{
    size_t length = strlen(walk->path);
    return name_is_temporary(basename(name)) ||
           (walk->except && starts_with(walk->except, walk->path) && walk->except[length] == '/' &&
            text_equal(walk->except + length + 1, name));
}

static bool visit_one(const folder_walk *walk, const char *name, int depth, sheaf_error **error)
{
    struct stat status;
    if (is_passed_over(walk, name))
        return true;
    if (depth >= DEEPEST_ENTRY)
        return fail(error, SHEAF_ERROR_LIMIT, "%s has folders nested too deep: %.100s...", walk->path, name);
    if (fstatat(walk->folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        if (errno == ENOENT)
            return true;
        return fail_reading(walk, name, error);
    }
    mode_t mode = status.st_mode & (S_IFMT | ACCESSPERMS);
    if (S_ISDIR(mode))
        return visit_folder(walk, name, mode, depth, error);
    if (!S_ISREG(mode) && !S_ISLNK(mode))
        return true;
    return visit_file(walk, name, mode, error);
}

static bool visit_all(const folder_walk *walk, const name_list *names, int depth, sheaf_error **error)
{
    EACH (name, *names)
        if (!visit_one(walk, *name, depth, error))
            return false;
    return true;
}

bool folder_visit(const folder_walk *walk, const name_list *names, sheaf_error **error)
{
    return visit_all(walk, names, 1, error);
}
