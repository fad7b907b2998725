#include "archive/folder/folder.h"

#include "archive/container/disk_state.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static bool survey_file(int folder, const char *name, bool *present, uint64_t *stamp)
{
    char path[PATH_MAX];
    struct stat status;
    *present = journal_locate(folder, name, path, &status);
    if (*present && stamp)
        *stamp = stamp_of(hash_text(*stamp, name), &status);
    return *present || errno == ENOENT;
}

bool folder_take_survey(int folder, folder_survey *survey)
{
    survey->stamp = 0;
    return survey_file(folder, ENTRY_MIMETYPE, &survey->mimetype, NULL) &&
           survey_file(folder, ENTRY_MANIFEST, &survey->manifest, &survey->stamp) &&
           survey_file(folder, ENTRY_OBJECTS, &survey->objects, &survey->stamp) &&
           survey_file(folder, ENTRY_TEXT, &survey->text, &survey->stamp);
}

blob *folder_read_file(const sheaf_allocator *allocator, int folder, const char *path, const char *name,
                       sheaf_error **error)
{
    char whole[2 * PATH_MAX];
    snprintf(whole, sizeof whole, "%s/%s", path, name);
    struct stat status;
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    bool opened = file >= 0 && fstat(file, &status) == 0;
    if (opened && S_ISREG(status.st_mode))
        return blob_adopt_file(allocator, file, &status, whole, error);
    if (opened || errno == ELOOP)
        fail(error, SHEAF_ERROR_DAMAGED, "%s is not a plain file, and links in a package are not followed", whole);
    else
        fail_errno(error, "cannot read %s", whole);
    file_close(file);
    return NULL;
}

bool folder_list_attachments(memory_arena *arena, int folder, name_list *names)
{
    return tree_list(arena, folder, ATTACHMENTS_FOLDER, ENTRY_ATTACHMENTS, names);
}

bool folder_list_contents(memory_arena *arena, int folder, name_list *names)
{
    name_list top;
    name_list attachments;
    if (!tree_list(arena, folder, ".", "", &top) || !folder_list_attachments(arena, folder, &attachments))
        return false;
    *names = (name_list){.items = arena_new(arena, top.count + attachments.count, sizeof *names->items)};
    if (!names->items) {
        errno = ENOMEM;
        return false;
    }
    EACH (name, top) {
        if (text_equal(*name, ATTACHMENTS_FOLDER)) {
            EACH (attachment, attachments)
                names->items[names->count++] = *attachment;
        } else if (!name_is_scaffolding(*name)) {
            names->items[names->count++] = *name;
        }
    }
    return true;
}

/* ---- Walking. What vanishes meanwhile is passed over, since git and others may be at work. ---- */

static bool visit_all(const folder_walk *walk, const name_list *names, int depth, sheaf_error **error);

static bool fail_reading(const folder_walk *walk, const char *name, sheaf_error **error)
{
    return fail_errno(error, "cannot read %s/%s", walk->path, name);
}

static bool visit_folder(const folder_walk *walk, const char *name, mode_t mode, int depth, sheaf_error **error)
{
    memory_arena arena = {.allocator = *walk->allocator};
    name_list names;
    bool ok = walk->visit(walk->context, name, mode, NULL, error) &&
              (tree_list(&arena, walk->folder, name, arena_printf(&arena, "%s/", name), &names) ||
               fail_reading(walk, name, error)) &&
              visit_all(walk, &names, depth + 1, error);
    arena_free(&arena);
    return ok;
}

static blob *read_link(const folder_walk *walk, const char *name, sheaf_error **error)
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
    blob *content = S_ISLNK(mode) ? read_link(walk, name, &cause)
                                  : folder_read_file(walk->allocator, walk->folder, walk->path, name, &cause);
    if (!content)
        return sheaf_error_errno(cause) == ENOENT ? !fail_with(NULL, cause) : fail_with(error, cause);
    bool ok = walk->visit(walk->context, name, mode, content, error);
    blob_unref(content);
    return ok;
}

static bool is_passed_over(const folder_walk *walk, const char *name)
{
    size_t length = strlen(walk->path);
    return name_is_scaffolding(basename(name)) ||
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
    if (fstatat(walk->folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT || fail_reading(walk, name, error);
    mode_t mode = status.st_mode & (S_IFMT | ACCESSPERMS);
    if (S_ISDIR(mode))
        return visit_folder(walk, name, mode, depth, error);
    return (!S_ISREG(mode) && !S_ISLNK(mode)) || visit_file(walk, name, mode, error);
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
