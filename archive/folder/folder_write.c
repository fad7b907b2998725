/* Everything new is first written into a draft. For a new folder, the draft lies beside the destination and takes its
 * name. For an existing one it lies inside, and its files move up, so that the folder stays the same directory. */
#include "archive/folder/folder_write.h"

#include "archive/container/fingerprint.h"
#include "archive/folder/folder_journal.h"
#include "archive/folder/folder_read.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

static int draft_parent(const folder_writer *writer)
{
    return writer->existing >= 0 ? writer->existing : writer->destination->folder;
}

static memory_arena new_arena(const folder_writer *writer)
{
    return (memory_arena){.allocator = *writer->out->pending.allocator};
}

/* A saver holds the lock of its draft for as long as it lives, so a draft that can be locked is a dead one's. */
static bool sweep_dead_drafts(const folder_writer *writer)
{
    memory_arena arena = new_arena(writer);
    name_list names;
    bool ok = tree_list(&arena, writer->existing, ".", "", &names);
    EACH (name, names) {
        if (!starts_with(*name, DRAFT_PREFIX))
            continue;
        int draft = openat(writer->existing, *name, O_RDONLY | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW);
        if (draft >= 0 && flock(draft, LOCK_EX | LOCK_NB) == 0)
            tree_remove(writer->existing, *name);
        file_close(draft);
    }
    arena_free(&arena);
    return ok;
}

bool folder_writer_begin(folder_writer *writer, sheaf_error **error)
{
    if (writer->existing >= 0 && !sweep_dead_drafts(writer))
        return output_fail(writer->out, error);
    const file_location *destination = writer->destination;
    writer->draft = draft_new_folder(draft_parent(writer), destination->exists ? S_IRWXU : writer->out->most_rights,
                                     writer->draft_name);
    if (writer->draft < 0)
        return output_fail(writer->out, error);
    folder_lock(writer->draft, LOCK_EX);
    if (writer->existing >= 0 || !destination->exists)
        return true;
    /* The folder replaces a file: whoever could read that may enter the folder. */
    struct stat like = destination->status;
    like.st_mode = (like.st_mode & ACCESSPERMS) | (like.st_mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2 | S_IRWXU;
    if (!draft_inherit(writer->draft, destination->path, &like))
        return output_fail(writer->out, error);
    return true;
}

static bool probe(const folder_writer *writer, const char *name, struct stat *status)
{
    status->st_mode = 0;
    if (writer->existing < 0)
        return true;
    if (fstatat(writer->existing, name, status, AT_SYMLINK_NOFOLLOW) == 0)
        return true;
    return errno == ENOENT;
}

bool folder_writer_probe(const folder_writer *writer, const char *name, mode_t *mode, sheaf_error **error)
{
    struct stat status;
    if (!probe(writer, name, &status))
        return output_fail(writer->out, error);
    *mode = status.st_mode;
    return true;
}

/* On a file system that ignores case, "a/b" would go through a link "A". So each folder on the way is checked. */
static bool make_folders_above(int draft, const char *name)
{
    char above[PATH_MAX];
    struct stat status;
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        snprintf(above, sizeof above, "%.*s", (int)(slash - name), name);
        if (fstatat(draft, above, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            if (errno != ENOENT || mkdirat(draft, above, ACCESSPERMS) != 0)
                return false;
        } else if (!S_ISDIR(status.st_mode)) {
            errno = ENOTDIR;
            return false;
        }
    }
    return true;
}

/* Another tool's file belongs to the folder's owner, if that is allowed. */
static bool give_to_owner(const folder_writer *writer)
{
    const file_location *destination = writer->destination;
    if (!destination->exists || destination->status.st_uid == geteuid())
        return true;
    if (fchown(writer->out->file, destination->status.st_uid, destination->status.st_gid) == 0)
        return true;
    return errno != EIO;
}

/* A file takes after the one that it replaces, and a new one of Sheaf's after the document's. */
static bool create_file(const folder_writer *writer, const char *name, mode_t mode, const struct stat *old)
{
    file_output *out = writer->out;
    bool has_model = S_ISREG(old->st_mode) || (mode == LIKE_THE_DOCUMENT && out->model->exists);
    if (mode == LIKE_THE_DOCUMENT)
        mode = DEFFILEMODE;
    mode &= has_model ? S_IRWXU : out->most_rights;
    out->file = openat(writer->draft, name, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode | S_IRUSR);
    if (out->file < 0)
        return false;
    if (!has_model)
        return give_to_owner(writer);
    if (!S_ISREG(old->st_mode))
        return draft_inherit(out->file, out->model->path, &out->model->status);
    char old_path[2 * PATH_MAX];
    snprintf(old_path, sizeof old_path, "%s/%s", writer->destination->path, name);
    return draft_inherit(out->file, old_path, old);
}

static bool end_file(folder_writer *writer, sheaf_error **error)
{
    if (writer->out->file < 0)
        return true;
    return output_close(writer->out, error);
}

static bool start_file(folder_writer *writer, const char *name, mode_t mode, sheaf_error **error)
{
    file_output *out = writer->out;
    struct stat old;
    if (!end_file(writer, error))
        return false;
    if (!probe(writer, name, &old))
        return output_fail(out, error);
    if (!make_folders_above(writer->draft, name))
        return output_fail(out, error);
    if (S_ISDIR(old.st_mode))
        return fail(error, SHEAF_ERROR_PROTECTED, "cannot save %s: the folder %s is in the way", out->subject, name);
    if (!create_file(writer, name, mode, &old))
        return output_fail(out, error);
    return true;
}

sink *folder_writer_start(folder_writer *writer, const char *name, mode_t mode, sheaf_error **error)
{
    if (!start_file(writer, name, mode, error))
        return NULL;
    return &writer->out->in;
}

static bool add_link(folder_writer *writer, const char *name, shared_blob *content, sheaf_error **error)
{
    char link[PATH_MAX] = "";
    if (blob_size(content) < sizeof link && !blob_read(content, 0, link, blob_size(content), error))
        return false;
    if (!*link)
        return fail(error, SHEAF_ERROR_DAMAGED, "cannot save %s: its link %s leads nowhere", writer->out->subject,
                    name);
    if (symlinkat(link, writer->draft, name) == 0)
        return true;
    if (errno == EIO && file_system_of(writer->draft) == FILE_SYSTEM_FUSE) /* which is how rclone lacks links */
        errno = EOPNOTSUPP;
    return output_fail(writer->out, error);
}

bool folder_writer_add(folder_writer *writer, const char *name, mode_t mode, shared_blob *content,
                       const progress_reporter *reporter, sheaf_error **error)
{
    if (S_ISREG(mode)) {
        sink *out = folder_writer_start(writer, name, mode, error);
        if (!out)
            return false;
        return blob_stream_with_progress(content, out, reporter, error);
    }
    if (!end_file(writer, error))
        return false;
    if (!make_folders_above(writer->draft, name))
        return output_fail(writer->out, error);
    if (S_ISLNK(mode))
        return add_link(writer, name, content, error);
    if (mkdirat(writer->draft, name, (mode & ACCESSPERMS) | S_IRWXU) != 0)
        return output_fail(writer->out, error);
    return true;
}

bool folder_writer_finish(folder_writer *writer, uint64_t *fingerprint, sheaf_error **error)
{
    file_output *out = writer->out;
    if (!end_file(writer, error))
        return false;
    if (output_is_durable(out) && !tree_sync(writer->draft, "."))
        return output_fail(out, error);
    return fingerprint_of_folder(out->pending.allocator, writer->draft, out->subject, NULL, fingerprint, error);
}

static bool install_new_folder(folder_writer *writer, swap_mode mode, sheaf_error **error)
{
    const file_location *destination = writer->destination;
    swap_result result =
        draft_install(destination->folder, writer->draft_name, destination->name, mode, output_is_durable(writer->out));
    if (result == SWAP_STRANDED)
        writer->draft_name[0] = '\0';
    if (!swap_succeeded(result))
        return fail_install(result, writer->out->subject, error);
    return true;
}

bool folder_writer_install(folder_writer *writer, swap_mode mode, const name_list *stale, sheaf_error **error)
{
    if (writer->existing < 0)
        return install_new_folder(writer, mode, error);
    memory_arena arena = new_arena(writer);
    name_list staged;
    bool ok = folder_list_contents(&arena, writer->draft, &staged);
    if (ok)
        ok = journal_apply(writer->existing, writer->draft_name, &staged, stale, output_is_durable(writer->out));
    if (!ok)
        output_fail(writer->out, error);
    arena_free(&arena);
    return ok;
}

void folder_writer_free(folder_writer *writer)
{
    folder_lock(writer->draft, LOCK_UN);
    file_close(writer->draft);
}
