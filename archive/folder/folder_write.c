/* Everything new is first written into a draft. For a new package that lies beside the target and takes its name.
 * For an existing one it lies inside, and its files move up, so that the folder stays the same directory. */
#include "archive/folder/folder.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

static int draft_parent(const folder_writer *writer)
{
    return writer->existing >= 0 ? writer->existing : writer->target->folder;
}

static memory_arena new_pool(const folder_writer *writer)
{
    return (memory_arena){.allocator = *writer->out->pending.allocator};
}

/* A saver holds the lock of its draft for as long as it lives. */
static bool sweep_dead_drafts(const folder_writer *writer)
{
    memory_arena arena = new_pool(writer);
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
    writer->draft = draft_new_folder(draft_parent(writer), writer->draft_name);
    if (writer->draft < 0)
        return output_fail(writer->out, error);
    folder_lock(writer->draft, LOCK_EX);
    if (writer->existing >= 0 || !writer->target->exists)
        return true;
    struct stat like = writer->target->status; /* of a file: who could read that may enter the folder */
    like.st_mode = (like.st_mode & ACCESSPERMS) | (like.st_mode & (S_IRUSR | S_IRGRP | S_IROTH)) >> 2 | S_IRWXU;
    return draft_inherit(writer->draft, writer->target->path, &like) || output_fail(writer->out, error);
}

static bool probe(const folder_writer *writer, const char *name, struct stat *status)
{
    status->st_mode = 0;
    return writer->existing < 0 || fstatat(writer->existing, name, status, AT_SYMLINK_NOFOLLOW) == 0 || errno == ENOENT;
}

bool folder_writer_probe(const folder_writer *writer, const char *name, mode_t *mode, sheaf_error **error)
{
    struct stat status;
    bool ok = probe(writer, name, &status) || output_fail(writer->out, error);
    *mode = status.st_mode;
    return ok;
}

/* Where capitals do not count, a link "A" is also the folder of "a/b", so each step is looked at. */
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

/* A file takes after the one that it replaces, and a new one belongs to the folder's owner if that is allowed. */
static bool inherit(const folder_writer *writer, const char *name, const struct stat *old)
{
    const place *target = writer->target;
    char old_path[2 * PATH_MAX];
    snprintf(old_path, sizeof old_path, "%s/%s", target->path, name);
    if (S_ISREG(old->st_mode))
        return draft_inherit(writer->out->file, old_path, old);
    return !target->exists || target->status.st_uid == geteuid() ||
           fchown(writer->out->file, target->status.st_uid, target->status.st_gid) == 0 || errno != EIO;
}

static bool end_file(folder_writer *writer, sheaf_error **error)
{
    return writer->out->file < 0 || output_close(writer->out, error);
}

sink *folder_writer_start(folder_writer *writer, const char *name, mode_t mode, sheaf_error **error)
{
    struct stat old;
    if (!end_file(writer, error))
        return NULL;
    bool ok = probe(writer, name, &old) && make_folders_above(writer->draft, name);
    if (ok && S_ISDIR(old.st_mode)) {
        fail(error, SHEAF_ERROR_PROTECTED, "cannot save %s: the folder %s is in the way", writer->out->title, name);
        return NULL;
    }
    if (ok)
        writer->out->file =
            openat(writer->draft, name, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, (mode & ACCESSPERMS) | S_IRUSR);
    if (writer->out->file >= 0 && inherit(writer, name, &old))
        return &writer->out->in;
    output_fail(writer->out, error);
    return NULL;
}

static bool add_link(folder_writer *writer, const char *name, blob *content, sheaf_error **error)
{
    char link[PATH_MAX] = "";
    if (blob_size(content) < sizeof link && !blob_read(content, 0, link, blob_size(content), error))
        return false;
    if (!*link)
        return fail(error, SHEAF_ERROR_DAMAGED, "cannot save %s: its link %s leads nowhere", writer->out->title, name);
    return symlinkat(link, writer->draft, name) == 0 || output_fail(writer->out, error);
}

bool folder_writer_add(folder_writer *writer, const char *name, mode_t mode, blob *content, const progress_meter *meter,
                       sheaf_error **error)
{
    if (S_ISREG(mode)) {
        sink *out = folder_writer_start(writer, name, mode, error);
        return out && pour_metered(content, out, meter, error);
    }
    if (!make_folders_above(writer->draft, name))
        return output_fail(writer->out, error);
    if (S_ISLNK(mode))
        return add_link(writer, name, content, error);
    return mkdirat(writer->draft, name, (mode & ACCESSPERMS) | S_IRWXU) == 0 || output_fail(writer->out, error);
}

bool folder_writer_finish(folder_writer *writer, uint64_t *stamp, sheaf_error **error)
{
    folder_survey survey;
    if (!end_file(writer, error))
        return false;
    if ((output_is_durable(writer->out) && !tree_sync(writer->draft, ".")) ||
        !folder_take_survey(writer->draft, &survey))
        return output_fail(writer->out, error);
    *stamp = survey.stamp;
    return true;
}

bool folder_writer_install(folder_writer *writer, const name_list *stale, sheaf_error **error)
{
    if (writer->existing < 0)
        return draft_install(writer->target->folder, writer->draft_name, writer->target->name,
                             output_is_durable(writer->out)) ||
               output_fail(writer->out, error);
    memory_arena arena = new_pool(writer);
    name_list staged;
    bool ok = folder_list_contents(&arena, writer->draft, &staged) &&
              journal_apply(writer->existing, writer->draft_name, &staged, stale, output_is_durable(writer->out));
    if (!ok)
        output_fail(writer->out, error);
    arena_free(&arena);
    return ok;
}

void folder_writer_free(folder_writer *writer)
{
    if (writer->draft_name[0])
        tree_remove(draft_parent(writer), writer->draft_name);
    folder_lock(writer->draft, LOCK_UN);
    file_close(writer->draft);
}
