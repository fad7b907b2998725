#include "archive/container/save_target.h"

#include "archive/folder/folder_journal.h"
#include "archive/folder/folder_read.h"
#include "base/file.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>

static bool fail_saving(const save_target *target, sheaf_error **error)
{
    return fail_errno(error, "cannot save %s", target->options->path);
}

bool save_target_open(save_target *target, disk_state *disk, const sheaf_save_options *options, sheaf_error **error)
{
    target->options = options;
    target->disk = disk;
    target->folder = -1;
    target->arena = (memory_arena){.allocator = disk->allocator};
    if (!location_find(&target->destination, options->path))
        return fail_saving(target, error);
    path_state *last_seen = disk_state_at_path(disk, target->destination.path, error);
    if (!last_seen)
        return false;
    if (!path_state_begin_save(last_seen))
        return fail(error, SHEAF_ERROR_USAGE, "cannot save %s from inside a save to it", options->path);
    target->last_seen = last_seen;
    if (!location_stat(&target->destination))
        return fail_saving(target, error);
    if (!target->destination.exists || !S_ISDIR(target->destination.status.st_mode))
        return true;
    target->folder_inode = target->destination.status.st_ino;
    target->folder =
        openat(target->destination.folder, target->destination.name, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
    if (target->folder < 0)
        return fail_saving(target, error);
    return true;
}

void save_target_close(save_target *target)
{
    if (target->last_seen)
        path_state_end_save(target->last_seen);
    arena_free(&target->arena);
    file_close(target->folder);
    location_close(&target->destination);
}

/* In a folder that someone else wrote, whatever is named like an attachment is taken for one. */
bool save_target_owns(const save_target *target, const char *name)
{
    uint64_t id;
    return name_is_own(name) || entries_find(&target->last_seen->attachments, name) ||
           (!target->unchanged && attachment_id(name, &id) && !entries_find(&target->disk->carried, name));
}

static bool check_is_container(const save_target *target, own_files found, sheaf_error **error)
{
    bool ours =
        target->contents.count == 0 || (found.manifest && found.objects) || (found.text && target->last_seen->known);
    if (found.mimetype) {
        shared_blob *mimetype =
            folder_read_file(&target->arena.allocator, target->folder, target->destination.path, ENTRY_MIMETYPE, error);
        if (!read_mimetype(mimetype, &ours, error))
            return false;
    }
    if (!ours)
        return fail(error, SHEAF_ERROR_PROTECTED,
                    "%s is a folder that is not a Sheaf document, and is not replaced; save under another name",
                    target->options->path);
    return true;
}

static bool check_files_writable(save_target *target, sheaf_error **error)
{
    EACH (name, target->contents) {
        struct stat status;
        if (!name_is_own(*name) || text_equal(*name, ENTRY_MIMETYPE))
            continue;
        if (fstatat(target->folder, *name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            return fail_saving(target, error);
        const char *shown = arena_printf(&target->arena, "%s/%s", target->options->path, *name);
        if (target->arena.failed)
            return fail_memory(error);
        if (!check_replaceable(target->folder, *name, &status, shown, error))
            return false;
    }
    return true;
}

static bool inspect_folder(save_target *target, sheaf_error **error)
{
    own_files found;
    if (!journal_recover(target->folder))
        return fail_saving(target, error);
    if (!folder_find_own_files(target->folder, &found))
        return fail_saving(target, error);
    if (!folder_list_contents(&target->arena, target->folder, &target->contents))
        return fail_saving(target, error);
    target->stamp = found.stamp;
    if (!check_is_container(target, found, error))
        return false;
    return check_files_writable(target, error);
}

static bool check_nothing_foreign(const save_target *target, sheaf_error **error)
{
    EACH (name, target->contents)
        if (!save_target_owns(target, *name))
            return fail(error, SHEAF_ERROR_PROTECTED,
                        "%s is a folder that also holds %s, and is not replaced by a file; save under another name",
                        target->options->path, *name);
    return true;
}

static bool is_same_folder_or_none(const save_target *target)
{
    bool is_folder = target->destination.exists && S_ISDIR(target->destination.status.st_mode);
    return is_folder ? target->folder >= 0 && target->destination.status.st_ino == target->folder_inode
                     : target->folder < 0;
}

bool save_target_inspect(save_target *target, sheaf_error **error)
{
    const file_location *destination = &target->destination;
    const char *shown = target->options->path;
    assert(target->last_seen->being_saved);
    target->unchanged = false;
    if (!destination->exists)
        return true;
    target->stamp = content_stamp(0, &destination->status);
    if (!check_replaceable(destination->folder, destination->name, &destination->status, shown, error))
        return false;
    if (target->folder >= 0 && !inspect_folder(target, error))
        return false;
    target->unchanged = target->last_seen->known && target->last_seen->stamp == target->stamp;
    bool empty = target->folder >= 0 && target->contents.count == 0;
    if (target->last_seen->known && !target->unchanged && !empty && !(target->options->flags & SHEAF_SAVE_OVERWRITE))
        return fail(error, SHEAF_ERROR_CHANGED,
                    "%s has been changed by someone else since it was opened or saved; open it again, save under "
                    "another name, or overwrite it",
                    shown);
    if (target->options->flags & SHEAF_SAVE_FOLDER)
        return true;
    return check_nothing_foreign(target, error);
}

bool save_target_inspect_again(save_target *target, sheaf_error **error)
{
    bool was_file = target->destination.exists && target->folder < 0;
    file_stamp before = file_stamp_of(&target->destination.status);
    if (!location_stat(&target->destination))
        return fail_saving(target, error);
    file_stamp now = file_stamp_of(&target->destination.status);
    if (was_file && target->destination.exists && file_stamp_equal(&before, &now))
        return true;
    if (!is_same_folder_or_none(target))
        return fail(error, SHEAF_ERROR_CHANGED, "%s was replaced while it was being saved; save again",
                    target->options->path);
    return save_target_inspect(target, error);
}
