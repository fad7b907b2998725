/* Saving a package in any form: which entries go in, and the one step that replaces the old package. */
#include "archive/container/container_target.h"

#include "archive/zip/zip.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

struct package_writer {
    sheaf_allocator allocator;
    sheaf_save_options options;
    origin *home;
    target aim; /* if there is a path */
    output out;
    zip_writer *zip;
    folder_writer folder;
    entry_set attachments;
    bool relies_on_old_files;
};

static bool is_folder(const package_writer *writer)
{
    return writer->options.flags & SHEAF_SAVE_FOLDER;
}

static bool add_entry(package_writer *writer, const char *name, mode_t mode, blob *content, const progress_meter *meter,
                      sheaf_error **error)
{
    return writer->zip ? zip_writer_add(writer->zip, name, mode, content, meter, error)
                       : folder_writer_add(&writer->folder, name, mode, content, meter, error);
}

sink *package_add(package_writer *writer, const char *name, sheaf_error **error)
{
    bool squeeze = text_equal(name, ENTRY_MANIFEST) && !(writer->options.flags & SHEAF_SAVE_UNCOMPRESSED);
    if (writer->zip)
        return zip_writer_start(writer->zip, name, squeeze, error);
    return is_folder(writer) ? folder_writer_start(&writer->folder, name, DEFFILEMODE, error) : &writer->out.in;
}

static bool add_mimetype(package_writer *writer, sheaf_error **error)
{
    mode_t there = 0;
    if (is_folder(writer) && !folder_writer_probe(&writer->folder, ENTRY_MIMETYPE, &there, error))
        return false;
    sink *out = there ? NULL : package_add(writer, ENTRY_MIMETYPE, error);
    return there || (out && out->write(out, MIME_TYPE, strlen(MIME_TYPE), error));
}

static bool prepare_target(package_writer *writer, sheaf_error **error)
{
    target *aim = &writer->aim;
    if (!target_open(aim, writer->home, &writer->options, error))
        return false;
    writer->folder.existing = aim->folder;
    folder_lock(aim->folder, LOCK_EX);
    bool ok = target_inspect(aim, error) && (!is_folder(writer) || folder_writer_begin(&writer->folder, error));
    folder_lock(aim->folder, LOCK_UN);
    return ok;
}

static bool begin(package_writer *writer, sheaf_error **error)
{
    if (writer->options.path && !prepare_target(writer, error))
        return false;
    if (is_folder(writer))
        return add_mimetype(writer, error);
    if (writer->options.flags & SHEAF_SAVE_TEXT)
        return true;
    writer->zip = zip_writer_new(&writer->out, error);
    return writer->zip && add_mimetype(writer, error);
}

package_writer *package_begin(const sheaf_allocator *allocator, origin *home, const sheaf_save_options *options,
                              sheaf_error **error)
{
    package_writer *writer = memory_new(allocator, 1, sizeof *writer);
    if (!writer) {
        fail_memory(error);
        return NULL;
    }
    writer->allocator = writer->attachments.arena.allocator = *allocator;
    writer->options = *options;
    writer->home = origin_ref(home);
    writer->folder = (folder_writer){&writer->out, &writer->aim.where, .existing = -1, .draft = -1};
    bool replaces_file = options->path && !is_folder(writer);
    output_start(&writer->out, &writer->allocator, &writer->options, replaces_file ? &writer->aim.where : NULL);
    if (begin(writer, error))
        return writer;
    package_abandon(writer);
    return NULL;
}

void package_abandon(package_writer *writer)
{
    if (!writer)
        return;
    sheaf_allocator allocator = writer->allocator;
    zip_writer_free(writer->zip);
    output_free(&writer->out);
    folder_writer_free(&writer->folder);
    if (writer->options.path)
        target_close(&writer->aim);
    entries_free(&writer->attachments);
    origin_unref(writer->home);
    memory_free(&allocator, writer);
}

/* ---- Attachments and carried entries ---- */

static bool saves_into_familiar_folder(const package_writer *writer)
{
    return is_folder(writer) && writer->aim.familiar;
}

bool package_add_attachment(package_writer *writer, uint64_t id, const char *label, blob *content,
                            const progress_meter *meter, sheaf_error **error)
{
    char name[ATTACHMENT_NAME_SIZE];
    attachment_name(name, id, label);
    entry *added = entries_add(&writer->attachments, name, PLAIN_FILE, writer->out.title, error);
    if (!added)
        return false;
    if (writer->zip)
        return add_entry(writer, name, PLAIN_FILE, content, meter, error);
    added->content = blob_ref(content);
    const entry *before =
        saves_into_familiar_folder(writer) ? entries_find(&writer->aim.print->attachments, name) : NULL;
    mode_t there = 0;
    if (before && before->content == content && !folder_writer_probe(&writer->folder, name, &there, error))
        return false;
    writer->relies_on_old_files |= S_ISREG(there);
    return S_ISREG(there) || add_entry(writer, name, S_IFREG | DEFFILEMODE, content, meter, error);
}

/* What a folder has already is left whole, so that two repositories named .git are never mixed. */
static bool carry(void *context, const char *name, mode_t mode, blob *content, sheaf_error **error)
{
    package_writer *writer = context;
    char top[PATH_MAX];
    name_top(top, name);
    mode_t there = 0;
    if (is_folder(writer) && !folder_writer_probe(&writer->folder, top, &there, error))
        return false;
    return there || entries_find(&writer->attachments, top) || add_entry(writer, name, mode, content, NULL, error);
}

static bool add_carried(package_writer *writer, sheaf_error **error)
{
    const target *aim = &writer->aim;
    bool has_them = is_folder(writer) && aim->contents.count > 0 && aim->print->known &&
                    !(writer->home->folder && writer->home->embedded);
    if (has_them || (!writer->zip && !is_folder(writer)))
        return true;
    return origin_each_entry(writer->home, writer->options.path ? aim->where.path : NULL, carry, writer, error);
}

/* ---- The last step ---- */

static bool is_written(const package_writer *writer, const char *name)
{
    if (!name_is_own(name))
        return entries_find(&writer->attachments, name);
    return text_equal(name, ENTRY_MIMETYPE) ||
           text_equal(name, ENTRY_TEXT) == ((writer->options.flags & SHEAF_SAVE_TEXT) != 0);
}

static bool install_folder(package_writer *writer, sheaf_error **error)
{
    name_list stale = writer->aim.contents;
    stale.count = 0;
    EACH (name, writer->aim.contents) {
        mode_t there;
        if (!target_owns(&writer->aim, *name) || is_written(writer, *name))
            continue;
        if (!folder_writer_probe(&writer->folder, *name, &there, error))
            return false;
        if (S_ISREG(there))
            stale.items[stale.count++] = *name;
    }
    return folder_writer_install(&writer->folder, &stale, error);
}

static bool install_file(package_writer *writer, uint64_t *stamp, sheaf_error **error)
{
    const place *where = &writer->aim.where;
    struct stat status;
    if (fstatat(where->folder, writer->out.draft, &status, 0) != 0)
        return output_fail(&writer->out, error);
    /* With nothing to exchange and nothing to sync, a small document is spared two of its dearest calls. */
    bool durable = output_is_durable(&writer->out), plain = !where->exists && !durable;
    if (plain ? renameat(where->folder, writer->out.draft, where->folder, where->name) != 0
              : !draft_install(where->folder, writer->out.draft, where->name, durable))
        return output_fail(&writer->out, error);
    if (plain)
        writer->out.draft[0] = '\0';
    *stamp = stamp_of(0, &status);
    if (writer->aim.folder >= 0)
        tree_remove(where->folder, writer->out.draft);
    return true;
}

static void remember(package_writer *writer, uint64_t stamp)
{
    footprint *print = writer->aim.print;
    entry_set before = print->attachments;
    print->known = true;
    print->stamp = stamp;
    print->attachments = writer->attachments;
    writer->attachments = before;
}

/* Writing took time, so the target is looked at once more. */
static bool install(package_writer *writer, uint64_t stamp, sheaf_error **error)
{
    target *aim = &writer->aim;
    folder_lock(aim->folder, LOCK_EX);
    pthread_mutex_lock(&writer->home->lock);
    bool ok = target_inspect_again(aim, error) &&
              (aim->familiar || !writer->relies_on_old_files ||
               fail(error, SHEAF_ERROR_CHANGED, "%s was changed while it was being saved; save again",
                    writer->options.path)) &&
              (is_folder(writer) ? install_folder(writer, error) : install_file(writer, &stamp, error));
    if (ok)
        remember(writer, stamp);
    pthread_mutex_unlock(&writer->home->lock);
    folder_lock(aim->folder, LOCK_UN);
    return ok;
}

bool package_commit(package_writer *writer, sheaf_error **error)
{
    uint64_t stamp = 0;
    bool ok = add_carried(writer, error) && (!writer->zip || zip_writer_finish(writer->zip, error)) &&
              (is_folder(writer) ? folder_writer_finish(&writer->folder, &stamp, error)
                                 : output_close(&writer->out, error)) &&
              (!writer->options.path || install(writer, stamp, error));
    if (ok && writer->options.path && output_is_durable(&writer->out))
        drafts_sweep(writer->aim.where.folder);
    package_abandon(writer);
    return ok;
}
