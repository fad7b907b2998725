#include "archive/folder/folder_read.h"

#include "archive/folder/folder_journal.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>

static bool find_own_file(int folder, const char *name, bool *present)
{
    char path[PATH_MAX];
    struct stat status;
    *present = journal_locate(folder, name, path, &status);
    return *present || errno == ENOENT;
}

bool folder_find_own_files(int folder, own_files *found)
{
    return find_own_file(folder, ENTRY_MIMETYPE, &found->mimetype) &&
           find_own_file(folder, ENTRY_MANIFEST, &found->manifest) &&
           find_own_file(folder, ENTRY_OBJECTS, &found->objects) && find_own_file(folder, ENTRY_TEXT, &found->text) &&
           find_own_file(folder, ENTRY_PREVIEW, &found->preview);
}

shared_blob *folder_read_file(const sheaf_allocator *allocator, int folder, const char *path, const char *name,
                              sheaf_error **error)
{
    char full_path[2 * PATH_MAX];
    snprintf(full_path, sizeof full_path, "%s/%s", path, name);
    struct stat status;
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY);
    bool opened = file >= 0 && fstat(file, &status) == 0;
    if (opened && S_ISREG(status.st_mode))
        return blob_adopt_file(allocator, file, &status, full_path, error);
    if (opened || errno == ELOOP)
        fail(error, SHEAF_ERROR_DAMAGED, "%s is not a plain file, and links in a package are not followed", full_path);
    else
        fail_errno(error, "cannot read %s", full_path);
    file_close(file);
    return NULL;
}

bool folder_read_entry(const sheaf_allocator *allocator, int folder, const char *path, const char *name,
                       shared_blob **content, sheaf_error **error)
{
    char located[PATH_MAX];
    struct stat status;
    *content = NULL;
    if (journal_locate(folder, name, located, &status)) {
        *content = folder_read_file(allocator, folder, path, located, error);
        return *content != NULL;
    }
    if (errno != ENOENT)
        return fail_errno(error, "cannot read %s", path);
    return true;
}

static bool may_be_kept_open(shared_blob *content, int folder)
{
    if (!blob_is_open_file(content))
        return true;
    return file_system_of(folder) != FILE_SYSTEM_SMB && blob_spare_descriptor(content);
}

shared_blob *folder_keep_file(const sheaf_allocator *allocator, int folder, const char *path, const char *name,
                              sheaf_error **error)
{
    sheaf_error *cause = NULL;
    shared_blob *content = folder_read_file(allocator, folder, path, name, &cause);
    if (content && may_be_kept_open(content, folder))
        return content;
    if (!content && sheaf_error_code(cause) != SHEAF_ERROR_SYSTEM) {
        fail_with(error, cause);
        return NULL;
    }
    blob_unref(content);
    sheaf_error_free(cause);
    char full_path[2 * PATH_MAX];
    snprintf(full_path, sizeof full_path, "%s/%s", path, name);
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        return blob_by_name(allocator, full_path, (uint64_t)status.st_size, error);
    fail_errno(error, "cannot read %s", full_path);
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
    if (!tree_list(arena, folder, ".", "", &top))
        return false;
    if (!folder_list_attachments(arena, folder, &attachments))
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
        } else if (!name_is_temporary(*name)) {
            names->items[names->count++] = *name;
        }
    }
    return true;
}
