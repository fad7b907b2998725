#include "archive/container/container_target.h"

#include "archive/container/container_source.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>

static bool fail_saving(const target *aim, sheaf_error **error)
{
    return fail_errno(error, "cannot save %s", aim->options->path);
}

bool target_open(target *aim, origin *home, const sheaf_save_options *options, sheaf_error **error)
{
    aim->options = options;
    aim->home = home;
    aim->folder = -1;
    aim->arena = (memory_arena){.allocator = home->allocator};
    if (!place_find(&aim->where, options->path))
        return fail_saving(aim, error);
    footprint *print = origin_footprint(home, aim->where.path, error);
    if (!print)
        return false;
    if (pthread_mutex_lock(&print->saving) != 0)
        return fail(error, SHEAF_ERROR_USAGE, "cannot save %s from inside a save to it", options->path);
    aim->print = print;
    if (!place_look(&aim->where))
        return fail_saving(aim, error);
    if (!aim->where.exists || !S_ISDIR(aim->where.status.st_mode))
        return true;
    aim->folder_inode = aim->where.status.st_ino;
    aim->folder = openat(aim->where.folder, aim->where.name, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
    return aim->folder >= 0 || fail_saving(aim, error);
}

void target_close(target *aim)
{
    if (aim->print)
        pthread_mutex_unlock(&aim->print->saving);
    arena_free(&aim->arena);
    file_close(aim->folder);
    place_close(&aim->where);
}

/* In a folder that someone else wrote, whatever is named like an attachment is taken for one. */
bool target_owns(const target *aim, const char *name)
{
    uint64_t id;
    return name_is_own(name) || entries_find(&aim->print->attachments, name) ||
           (!aim->familiar && attachment_id(name, &id) && !entries_find(&aim->home->carried, name));
}

static bool check_is_package(const target *aim, folder_survey found, sheaf_error **error)
{
    bool ours = aim->contents.count == 0 || (found.manifest && found.objects) || (found.text && aim->print->known);
    if (found.mimetype &&
        !read_mimetype(folder_read_file(&aim->arena.allocator, aim->folder, aim->where.path, ENTRY_MIMETYPE, error),
                       &ours, error))
        return false;
    return ours || fail(error, SHEAF_ERROR_PROTECTED,
                        "%s is a folder that is not a Sheaf document, and is not replaced; save under another name",
                        aim->options->path);
}

static bool check_files_writable(target *aim, sheaf_error **error)
{
    EACH (name, aim->contents) {
        struct stat status;
        if (!name_is_own(*name) || text_equal(*name, ENTRY_MIMETYPE))
            continue;
        if (fstatat(aim->folder, *name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            return fail_saving(aim, error);
        const char *shown = arena_printf(&aim->arena, "%s/%s", aim->options->path, *name);
        if (aim->arena.failed)
            return fail_memory(error);
        if (!check_replaceable(aim->folder, *name, &status, shown, error))
            return false;
    }
    return true;
}

static bool inspect_folder(target *aim, sheaf_error **error)
{
    folder_survey found;
    if (!journal_recover(aim->folder) || !folder_take_survey(aim->folder, &found) ||
        !folder_list_contents(&aim->arena, aim->folder, &aim->contents))
        return fail_saving(aim, error);
    aim->stamp = found.stamp;
    return check_is_package(aim, found, error) && check_files_writable(aim, error);
}

static bool check_nothing_foreign(const target *aim, sheaf_error **error)
{
    EACH (name, aim->contents)
        if (!target_owns(aim, *name))
            return fail(error, SHEAF_ERROR_PROTECTED,
                        "%s is a folder that also holds %s, and is not replaced by a file; save under another name",
                        aim->options->path, *name);
    return true;
}

static bool is_same_folder_or_none(const target *aim)
{
    bool is_folder = aim->where.exists && S_ISDIR(aim->where.status.st_mode);
    return is_folder ? aim->folder >= 0 && aim->where.status.st_ino == aim->folder_inode : aim->folder < 0;
}

bool target_inspect(target *aim, sheaf_error **error)
{
    const place *where = &aim->where;
    const char *shown = aim->options->path;
    aim->familiar = false;
    if (!where->exists)
        return true;
    aim->stamp = stamp_of(0, &where->status);
    if (!check_replaceable(where->folder, where->name, &where->status, shown, error) ||
        (aim->folder >= 0 && !inspect_folder(aim, error)))
        return false;
    aim->familiar = aim->print->known && aim->print->stamp == aim->stamp;
    bool empty = aim->folder >= 0 && aim->contents.count == 0;
    if (aim->print->known && !aim->familiar && !empty && !(aim->options->flags & SHEAF_SAVE_OVERWRITE))
        return fail(error, SHEAF_ERROR_CHANGED,
                    "%s has been changed by someone else since it was opened or saved; open it again, save under "
                    "another name, or overwrite it",
                    shown);
    return (aim->options->flags & SHEAF_SAVE_FOLDER) || check_nothing_foreign(aim, error);
}

bool target_inspect_again(target *aim, sheaf_error **error)
{
    bool was_file = aim->where.exists && aim->folder < 0;
    file_stamp before = file_stamp_of(&aim->where.status);
    if (!place_look(&aim->where))
        return fail_saving(aim, error);
    file_stamp now = file_stamp_of(&aim->where.status);
    if (was_file && aim->where.exists && file_stamp_equal(&before, &now))
        return true;
    if (!is_same_folder_or_none(aim))
        return fail(error, SHEAF_ERROR_CHANGED, "%s was replaced while it was being saved; save again",
                    aim->options->path);
    return target_inspect(aim, error);
}
