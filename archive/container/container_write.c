#include "archive/container/container_write.h"

#include "archive/container/save_target.h"
#include "archive/folder/folder_journal.h"
#include "archive/folder/folder_write.h"
#include "archive/zip/zip_write.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

struct container_writer {
    sheaf_allocator allocator;
    sheaf_save_options options;
    disk_state *disk;
    save_target target; /* if there is a path */
    file_output out;
    zip_writer *zip; /* NULL unless it is a zip */
    folder_writer folder;
    entry_set attachments;    /* those added so far */
    bool relies_on_old_files; /* an attachment was not written, because the folder has its file already */
};

static bool is_folder(const container_writer *writer)
{
    return writer->options.flags & SHEAF_SAVE_FOLDER;
}

unsigned container_writer_file_form(const container_writer *writer)
{
    return writer->options.flags & FILE_FORM_FLAGS;
}

static bool add_entry(container_writer *writer, const char *name, mode_t mode, shared_blob *content,
                      const progress_reporter *reporter, sheaf_error **error)
{
    if (writer->zip)
        return zip_writer_add(writer->zip, name, mode, content, reporter, error);
    return folder_writer_add(&writer->folder, name, mode, content, reporter, error);
}

sink *container_writer_start_entry(container_writer *writer, const char *name, sheaf_error **error)
{
    bool may_deflate = text_equal(name, ENTRY_MANIFEST) && !(writer->options.flags & SHEAF_SAVE_UNCOMPRESSED);
    if (writer->zip)
        return zip_writer_start(writer->zip, name, may_deflate, error);
    if (is_folder(writer))
        return folder_writer_start(&writer->folder, name, DEFFILEMODE, error);
    return &writer->out.in;
}

static bool add_mimetype(container_writer *writer, sheaf_error **error)
{
    mode_t existing = 0;
    if (is_folder(writer) && !folder_writer_probe(&writer->folder, ENTRY_MIMETYPE, &existing, error))
        return false;
    if (existing)
        return true;
    sink *out = container_writer_start_entry(writer, ENTRY_MIMETYPE, error);
    if (!out)
        return false;
    return out->write(out, MIME_TYPE, strlen(MIME_TYPE), error);
}

/* For a save without a form flag. A path is locked by now, so no snapshot can save there in between. */
static unsigned default_file_form(const container_writer *writer)
{
    unsigned opened_as = writer->disk->file_form;
    if (!writer->options.path)
        return opened_as & SHEAF_SAVE_TEXT ? SHEAF_SAVE_TEXT : SHEAF_SAVE_ZIP;
    const path_state *last_seen = writer->target.last_seen;
    return last_seen->known ? last_seen->file_form : opened_as;
}

static bool prepare_target(container_writer *writer, sheaf_error **error)
{
    save_target *target = &writer->target;
    if (!is_folder(writer))
        writer->out.destination = &target->destination;
    writer->folder.existing = target->folder;
    folder_lock(target->folder, LOCK_EX);
    bool ok = save_target_inspect(target, error);
    if (ok && is_folder(writer))
        ok = folder_writer_begin(&writer->folder, error);
    folder_lock(target->folder, LOCK_UN);
    return ok;
}

static bool begin(container_writer *writer, sheaf_error **error)
{
    if (writer->options.path && !save_target_open(&writer->target, writer->disk, &writer->options, error))
        return false;
    if (!container_writer_file_form(writer))
        writer->options.flags |= default_file_form(writer);
    if (writer->options.path && !prepare_target(writer, error))
        return false;
    if (is_folder(writer))
        return add_mimetype(writer, error);
    if (writer->options.flags & SHEAF_SAVE_TEXT)
        return true;
    writer->zip = zip_writer_new(&writer->out, error);
    if (!writer->zip)
        return false;
    return add_mimetype(writer, error);
}

container_writer *container_writer_begin(const sheaf_allocator *allocator, disk_state *disk,
                                         const sheaf_save_options *options, sheaf_error **error)
{
    container_writer *writer = memory_new(allocator, 1, sizeof *writer);
    if (!writer) {
        fail_memory(error);
        return NULL;
    }
    writer->allocator = writer->attachments.arena.allocator = *allocator;
    writer->options = *options;
    writer->disk = disk_state_ref(disk);
    writer->folder = (folder_writer){&writer->out, &writer->target.destination, .existing = -1, .draft = -1};
    output_start(&writer->out, &writer->allocator, &writer->options, NULL);
    if (begin(writer, error))
        return writer;
    container_writer_abandon(writer);
    return NULL;
}

void container_writer_abandon(container_writer *writer)
{
    if (!writer)
        return;
    sheaf_allocator allocator = writer->allocator;
    zip_writer_free(writer->zip);
    output_free(&writer->out);
    folder_writer_free(&writer->folder);
    if (writer->options.path)
        save_target_close(&writer->target);
    entries_free(&writer->attachments);
    disk_state_unref(writer->disk);
    memory_free(&allocator, writer);
}

/* ---- Attachments and carried entries ---- */

/* Whether this very blob was last read from, or written to, that file of the folder that is being saved into. */
static bool was_saved_there(const container_writer *writer, const char *name, const shared_blob *content)
{
    if (!is_folder(writer) || !writer->target.unchanged)
        return false;
    const container_entry *earlier = entries_find(&writer->target.last_seen->attachments, name);
    return earlier && earlier->content == content;
}

bool container_writer_add_attachment(container_writer *writer, uint64_t id, const char *label, shared_blob *content,
                                     const progress_reporter *reporter, sheaf_error **error)
{
    char name[ATTACHMENT_NAME_SIZE];
    attachment_name(name, id, label);
    container_entry *added = entries_add(&writer->attachments, name, PLAIN_FILE, writer->out.subject, error);
    if (!added)
        return false;
    if (writer->zip)
        return add_entry(writer, name, PLAIN_FILE, content, reporter, error);
    added->content = blob_ref(content);
    if (was_saved_there(writer, name, content)) {
        mode_t existing;
        if (!folder_writer_probe(&writer->folder, name, &existing, error))
            return false;
        if (S_ISREG(existing)) {
            writer->relies_on_old_files = true;
            return true;
        }
    }
    return add_entry(writer, name, S_IFREG | DEFFILEMODE, content, reporter, error);
}

/* What a folder has already is left whole, so that two repositories named .git are never mixed. */
static bool carry(void *context, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    container_writer *writer = context;
    char top[PATH_MAX];
    name_top_part(top, name);
    mode_t existing = 0;
    if (is_folder(writer) && !folder_writer_probe(&writer->folder, top, &existing, error))
        return false;
    if (existing || entries_find(&writer->attachments, top))
        return true;
    return add_entry(writer, name, mode, content, NULL, error);
}

static bool add_carried(container_writer *writer, sheaf_error **error)
{
    if (container_writer_file_form(writer) == SHEAF_SAVE_TEXT)
        return true; /* the text embeds them */
    /* A folder that the document has read or written has them, unless its text embedded some. */
    const save_target *target = &writer->target;
    bool is_known_folder = is_folder(writer) && target->contents.count > 0 && target->last_seen->known;
    if (is_known_folder && !(writer->disk->source_folder && writer->disk->has_embedded))
        return true;
    return disk_state_each_carried(writer->disk, writer->options.path ? target->destination.path : NULL, carry, writer,
                                   error);
}

/* ---- The last step ---- */

/* Whether the new document has a file of this name. */
static bool is_written(const container_writer *writer, const char *name)
{
    if (!name_is_own(name))
        return entries_find(&writer->attachments, name);
    return text_equal(name, ENTRY_MIMETYPE) ||
           text_equal(name, ENTRY_TEXT) == ((writer->options.flags & SHEAF_SAVE_TEXT) != 0);
}

static bool install_folder(container_writer *writer, sheaf_error **error)
{
    name_list stale = writer->target.contents; /* filtered in place */
    stale.count = 0;
    EACH (name, writer->target.contents) {
        mode_t existing;
        if (!save_target_owns(&writer->target, *name) || is_written(writer, *name))
            continue;
        if (!folder_writer_probe(&writer->folder, *name, &existing, error))
            return false;
        if (S_ISREG(existing))
            stale.items[stale.count++] = *name;
    }
    return folder_writer_install(&writer->folder, &stale, error);
}

static bool install_file(container_writer *writer, uint64_t *stamp, sheaf_error **error)
{
    const file_location *destination = &writer->target.destination;
    file_output *out = &writer->out;
    struct stat status;
    if (fstatat(destination->folder, out->draft, &status, 0) != 0)
        return output_fail(out, error);
    if (!destination->exists && !output_is_durable(out)) {
        /* With nothing to exchange and nothing to sync, a plain rename saves two slow system calls. */
        if (renameat(destination->folder, out->draft, destination->folder, destination->name) != 0)
            return output_fail(out, error);
        out->draft[0] = '\0';
    } else if (!draft_install(destination->folder, out->draft, destination->name, output_is_durable(out))) {
        return output_fail(out, error);
    }
    *stamp = content_stamp(0, &status);
    if (writer->target.folder >= 0) /* the folder that was replaced now has the draft's name */
        tree_remove(destination->folder, out->draft);
    return true;
}

/* Writing took time, so the target is looked at once more. `stamp` is that of a new folder. */
static bool replace_target(container_writer *writer, uint64_t stamp, sheaf_error **error)
{
    save_target *target = &writer->target;
    if (!save_target_inspect_again(target, error))
        return false;
    if (writer->relies_on_old_files && !target->unchanged)
        return fail(error, SHEAF_ERROR_CHANGED, "%s was changed while it was being saved; save again",
                    writer->options.path);
    if (is_folder(writer)) {
        if (!install_folder(writer, error))
            return false;
    } else if (!install_file(writer, &stamp, error)) {
        return false;
    }
    disk_state_note_save(writer->disk, target->last_seen, container_writer_file_form(writer), stamp,
                         &writer->attachments);
    return true;
}

static bool finish_writing(container_writer *writer, uint64_t *stamp, sheaf_error **error)
{
    if (!add_carried(writer, error))
        return false;
    if (is_folder(writer))
        return folder_writer_finish(&writer->folder, stamp, error);
    if (writer->zip && !zip_writer_finish(writer->zip, error))
        return false;
    return output_close(&writer->out, error);
}

static bool commit(container_writer *writer, sheaf_error **error)
{
    uint64_t stamp = 0;
    if (!finish_writing(writer, &stamp, error))
        return false;
    if (!writer->options.path)
        return true;
    folder_lock(writer->target.folder, LOCK_EX);
    pthread_mutex_lock(&writer->disk->lock);
    bool replaced = replace_target(writer, stamp, error);
    pthread_mutex_unlock(&writer->disk->lock);
    folder_lock(writer->target.folder, LOCK_UN);
    if (replaced && output_is_durable(&writer->out))
        drafts_sweep(writer->target.destination.folder);
    return replaced;
}

bool container_writer_commit(container_writer *writer, sheaf_error **error)
{
    bool ok = commit(writer, error);
    container_writer_abandon(writer);
    return ok;
}
