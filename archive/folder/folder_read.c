#include "archive/folder/folder_read.h"

#include "archive/container/path_state.h"
#include "archive/folder/folder_journal.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>

/* Mixes the file into `*stamp`, unless `stamp` is NULL. */
static bool find_own_file(int folder, const char *name, bool *present, uint64_t *stamp)
{
    char path[PATH_MAX];
    struct stat status;
    *present = journal_locate(folder, name, path, &status);
    if (*present && stamp)
        *stamp = content_stamp(hash_text(*stamp, name), &status);
    return *present || errno == ENOENT;
}

bool folder_find_own_files(int folder, own_files *found)
{
    found->stamp = 0;
    if (!find_own_file(folder, ENTRY_MIMETYPE, &found->mimetype, NULL))
        return false;
    if (!find_own_file(folder, ENTRY_MANIFEST, &found->manifest, &found->stamp))
        return false;
    if (!find_own_file(folder, ENTRY_OBJECTS, &found->objects, &found->stamp))
        return false;
    return find_own_file(folder, ENTRY_TEXT, &found->text, &found->stamp);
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
