#include "archive/saving/save_target.h"

#include "archive/folder/folder_journal.h"
#include "archive/folder/folder_read.h"
#include "base/file.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static bool fail_saving(const save_target *target, sheaf_error **error)
{
    return fail_errno(error, "cannot save %s", target->options->path);
}

static int open_folder(const file_location *destination)
{
    return openat(destination->folder, destination->name, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
}

bool save_target_open(save_target *target, disk_state *disk, const sheaf_save_options *options, sheaf_error **error)
{
    target->options = options;
    target->disk = disk;
    target->folder = -1;
    target->attachments.arena.allocator = disk->allocator;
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
    target->folder = open_folder(&target->destination);
    if (target->folder < 0)
        return fail_saving(target, error);
    return true;
}

void save_target_close(save_target *target)
{
    if (target->last_seen)
        path_state_end_save(target->last_seen);
    entries_free(&target->attachments);
    arena_free(&target->arena);
    file_close(target->folder);
    location_close(&target->destination);
}

void save_target_discard(const save_target *target, bool is_inside, const char *draft)
{
    const file_location *destination = &target->destination;
    if (tree_remove(is_inside ? target->folder : destination->folder, draft))
        return;
    char path[2 * PATH_MAX];
    int length = (int)strlen(destination->path) - (is_inside ? 0 : (int)strlen(destination->name));
    snprintf(path, sizeof path, "%.*s/%s", length, destination->path, draft);
    disk_state_note_leftover(target->disk, path);
}

bool save_target_owns(const save_target *target, const char *name)
{
    return name_is_own(name) || entries_find(&target->last_seen->attachments, name) ||
           entries_find(&target->attachments, name);
}

bool save_target_has_saved(const save_target *target, const char *name, const shared_blob *content)
{
    if (!target->unchanged)
        return false;
    const container_entry *earlier = entries_find(&target->last_seen->attachments, name);
    return earlier && earlier->content == content;
}

bool save_target_check_nothing_foreign(const save_target *target, bool is_final, sheaf_error **error)
{
    EACH (name, target->contents) {
        uint64_t id;
        if (save_target_owns(target, *name) || (!is_final && !target->unchanged && attachment_id(*name, &id)))
            continue;
        return fail(error, SHEAF_ERROR_PROTECTED,
                    "%s is a folder that also holds %s, and is not replaced by a file; save under another name",
                    target->options->path, *name);
    }
    return true;
}

static bool check_is_container(save_target *target, own_files found, sheaf_error **error)
{
    bool ours =
        target->contents.count == 0 || (found.manifest && found.objects) || (found.text && target->last_seen->known);
    target->media_type[0] = '\0';
    if (found.mimetype) {
        shared_blob *mimetype =
            folder_read_file(&target->arena.allocator, target->folder, target->destination.path, ENTRY_MIMETYPE, error);
        if (!read_media_type(mimetype, target->media_type, error))
            return false;
        ours = media_type_is_of_document(target->media_type, found);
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
    if (!check_is_container(target, found, error))
        return false;
    if (!check_files_writable(target, error))
        return false;
    if (found.text || found.manifest || found.objects)
        target->found.file_form = SHEAF_SAVE_FOLDER | (found.text ? SHEAF_SAVE_TEXT : 0);
    return fingerprint_of_folder(&target->arena.allocator, target->folder, target->destination.path, NULL,
                                 &target->found.fingerprint, error);
}

/* A file that the user has chosen to replace need not be readable, but the document's own must not have changed. */
static bool inspect_file(save_target *target, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    if (probe_path(&target->arena.allocator, target->destination.path, &target->found, &cause))
        return true;
    if (target->last_seen->known || sheaf_error_errno(cause) != EACCES)
        return fail_because(error, cause, "cannot save %s", target->options->path);
    sheaf_error_free(cause);
    return true;
}

static bool inspect(save_target *target, sheaf_error **error)
{
    const file_location *destination = &target->destination;
    const path_state *last_seen = target->last_seen;
    assert(last_seen->being_saved);
    target->found = (file_probe){0};
    target->unchanged = false;
    if (!destination->exists)
        return true;
    if (!check_replaceable(destination->folder, destination->name, &destination->status, target->options->path, error))
        return false;
    if (target->folder >= 0 ? !inspect_folder(target, error) : !inspect_file(target, error))
        return false;
    target->unchanged = last_seen->known && last_seen->fingerprint == target->found.fingerprint;
    return true;
}

static bool holds_nothing(const save_target *target)
{
    return !target->destination.exists || (target->folder >= 0 && target->contents.count == 0);
}

static bool check_unchanged(const save_target *target, sheaf_error **error)
{
    uint64_t found = target->found.fingerprint;
    if (found == target->expected || (found != 0 && found == target->last_seen->attempted))
        return true;
    if (holds_nothing(target) || target->options->flags & SHEAF_SAVE_OVERWRITE)
        return true;
    if (!target->last_seen->known)
        return fail(error, SHEAF_ERROR_CHANGED, "%s was saved by someone else at the same moment",
                    target->options->path);
    return fail(error, SHEAF_ERROR_CHANGED,
                "%s has been changed by someone else since it was opened or saved; open it again, save under "
                "another name, or overwrite it",
                target->options->path);
}

bool save_target_inspect(save_target *target, uint64_t moment, sheaf_error **error)
{
    const path_state *last_seen = target->last_seen;
    if (!inspect(target, error))
        return false;
    if (last_seen->is_damaged && !holds_nothing(target) && !(target->options->flags & SHEAF_SAVE_OVERWRITE))
        return fail(error, SHEAF_ERROR_PROTECTED,
                    "%s is the damaged original that the document was recovered from, and is not replaced; save under "
                    "another name, or overwrite it",
                    target->options->path);
    if (moment < last_seen->moment && !holds_nothing(target))
        return fail(error, SHEAF_ERROR_CHANGED,
                    "%s has a later state of the document than this snapshot, and is not taken back",
                    target->options->path);
    target->expected = last_seen->known ? last_seen->fingerprint : target->found.fingerprint;
    return check_unchanged(target, error);
}

/* Inode numbers cannot tell whether the folder at the path is still the same, as FUSE may renumber even an open one. */
bool save_target_reopen(save_target *target)
{
    if (target->folder < 0)
        return true;
    int folder = open_folder(&target->destination);
    bool ok = folder >= 0 && dup3(folder, target->folder, O_CLOEXEC) >= 0;
    file_close(folder);
    return ok || errno == ENOENT || errno == ENOTDIR;
}

bool save_target_inspect_again(save_target *target, const char *draft, sheaf_error **error)
{
    if (!location_stat(&target->destination))
        return fail_saving(target, error);
    bool is_folder = target->destination.exists && S_ISDIR(target->destination.status.st_mode);
    bool lacks_draft = draft && faccessat(target->folder, draft, F_OK, 0) != 0 && errno == ENOENT;
    if (is_folder != (target->folder >= 0) || lacks_draft)
        return fail(error, SHEAF_ERROR_CHANGED, "%s was replaced by someone else while it was being saved; save again",
                    target->options->path);
    if (!inspect(target, error))
        return false;
    return check_unchanged(target, error);
}
