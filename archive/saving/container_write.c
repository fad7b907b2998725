#include "archive/saving/container_draft.h"

#include "archive/folder/folder_journal.h"
#include "archive/saving/readership.h"
#include "base/text.h"
#include "object/doc_view.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/file.h>

unsigned container_writer_file_form(const container_writer *writer)
{
    return writer->request.options.flags & FILE_FORM_FLAGS;
}

bool container_writer_is_copy(const container_writer *writer)
{
    return writer->carried.is_copy;
}

const char *container_writer_path(const container_writer *writer)
{
    return writer->target.last_seen->path;
}

uint64_t container_writer_fingerprint(const container_writer *writer)
{
    return writer->fingerprint;
}

bool container_writer_has_failed(const container_writer *writer)
{
    return writer->out.has_failed;
}

/* ---- Entries ---- */

static bool count_entry(container_writer *writer, sheaf_error **error)
{
    uint64_t most = runtime_limits(writer->request.runtime)->entries;
    writer->entry_count++;
    if (writer->entry_count <= most)
        return true;
    return fail(error, SHEAF_ERROR_LIMIT,
                "the document has more files than the limit of %" PRIu64
                ", and could not be opened again; raise `limits.entries`",
                most);
}

sink *container_writer_start_entry(container_writer *writer, const char *name, sheaf_error **error)
{
    if (writer->zip) {
        bool may_deflate =
            text_equal(name, ENTRY_MANIFEST) && !(writer->request.options.flags & SHEAF_SAVE_UNCOMPRESSED);
        return count_entry(writer, error) ? zip_writer_start(writer->zip, name, may_deflate, error) : NULL;
    }
    if (!writes_folder(writer))
        return &writer->bare_text.in;
    if (!entries_add(&writer->own_files, name, PLAIN_FILE, writer->out.subject, error))
        return NULL;
    return folder_writer_start(&writer->folder, name, LIKE_THE_DOCUMENT, error);
}

uint32_t *container_writer_leave_crc(container_writer *writer)
{
    return writer->zip ? zip_writer_leave_crc(writer->zip) : NULL;
}

static bool add_mimetype(container_writer *writer, sheaf_error **error)
{
    const char *media_type = writer->request.media_type;
    if (writes_folder(writer) && text_equal(writer->target.media_type, media_type))
        return entries_add(&writer->own_files, ENTRY_MIMETYPE, PLAIN_FILE, writer->out.subject, error);
    sink *out = container_writer_start_entry(writer, ENTRY_MIMETYPE, error);
    if (!out)
        return false;
    return out->write(out, media_type, strlen(media_type), error);
}

/* ---- Beginning ---- */

static bool open_target(container_writer *writer, sheaf_error **error)
{
    save_target *target = &writer->target;
    if (!save_target_open(target, writer->request.disk, &writer->request.options, error))
        return false;
    folder_lock(target->folder, LOCK_EX);
    bool ok = save_target_inspect(target, writer->request.moment, error);
    folder_lock(target->folder, LOCK_UN);
    return ok;
}

/* For a save without a form flag. A path is locked by now, so no snapshot can save there in between. */
static unsigned default_file_form(const container_writer *writer, unsigned own_form)
{
    const save_target *target = &writer->target;
    if (!writer->request.options.path)
        return own_form & SHEAF_SAVE_TEXT ? SHEAF_SAVE_TEXT : SHEAF_SAVE_ZIP;
    if (target->found.file_form)
        return target->found.file_form;
    return target->last_seen->known ? target->last_seen->file_form : own_form;
}

/* Chooses the file form, and tells a save from a copy. */
static void choose_kind_of_save(container_writer *writer)
{
    container_request *request = &writer->request;
    disk_state *disk = request->disk;
    pthread_mutex_lock(&disk->lock);
    const path_state *own = disk->own;
    if (!container_writer_file_form(writer))
        request->options.flags |= default_file_form(writer, disk->file_form);
    pthread_mutex_unlock(&disk->lock);

    const path_state *last_seen = writer->target.last_seen;
    bool is_in_place = last_seen && last_seen == own;
    bool gives_path = last_seen && (request->options.flags & SHEAF_SAVE_AS || (!own && !request->is_snapshot));
    writer->carried = (carried_walk){disk, last_seen ? last_seen->path : NULL, .is_copy = !is_in_place && !gives_path,
                                     .findings = request->findings, .runtime = request->runtime};
    bool replaces_carried = last_seen && writer->target.destination.exists && (is_in_place || last_seen->opened_file);
    if (request->checks_carried)
        writer->carried.care = replaces_carried ? CARRIED_REQUIRED : CARRIED_CHECKED;
}

static bool prepare_draft(container_writer *writer, sheaf_error **error)
{
    save_target *target = &writer->target;
    if (target->destination.exists)
        readership_find_model(&writer->model, target->destination.path);
    if (!writer->model.exists) {
        readership_look_at_own_path(target->disk);
        writer->out.most_rights = target->disk->most_rights;
    } else if (!container_writer_is_copy(writer)) {
        readership_note(target->disk, &writer->model);
    }
    writer->out.model = &writer->model;
    if (!writes_folder(writer)) {
        writer->out.destination = &target->destination;
        return save_target_check_nothing_foreign(target, false, error);
    }
    writer->folder.existing = target->folder;
    folder_lock(target->folder, LOCK_EX);
    bool ok = folder_writer_begin(&writer->folder, error);
    folder_lock(target->folder, LOCK_UN);
    return ok;
}

static bool begin(container_writer *writer, sheaf_error **error)
{
    bool has_path = writer->request.options.path;
    if (has_path && !open_target(writer, error))
        return false;
    choose_kind_of_save(writer);
    if (writer->request.is_incomplete && writer->target.found.file_form && !container_writer_is_copy(writer))
        return fail(error, SHEAF_ERROR_PROTECTED,
                    "the snapshot lacks what sheaf_doc_rescued told of, and does not replace %s; save it under another "
                    "name, or with SHEAF_SAVE_RESCUE",
                    writer->request.options.path);
    if (has_path && !prepare_draft(writer, error))
        return false;
    if (writes_folder(writer))
        return add_mimetype(writer, error);
    if (container_writer_file_form(writer) == SHEAF_SAVE_TEXT)
        return digest_sink_start(&writer->bare_text, &writer->out.in, error);
    writer->zip = zip_writer_new(&writer->out, error);
    if (!writer->zip)
        return false;
    return add_mimetype(writer, error);
}

container_writer *container_writer_begin(const container_request *request, sheaf_error **error)
{
    const sheaf_allocator *allocator = &request->disk->allocator;
    container_writer *writer = memory_new(allocator, 1, sizeof *writer);
    if (!writer) {
        fail_memory(error);
        return NULL;
    }
    writer->allocator = writer->attachments.arena.allocator = writer->own_files.arena.allocator = *allocator;
    writer->request = *request;
    writer->folder = (folder_writer){&writer->out, &writer->target.destination, .existing = -1, .draft = -1};
    output_start(&writer->out, &writer->allocator, &writer->request.options, NULL);
    if (begin(writer, error))
        return writer;
    container_writer_free(writer);
    return NULL;
}

void container_writer_free(container_writer *writer)
{
    if (!writer)
        return;
    sheaf_allocator allocator = writer->allocator;
    /* First, since a folder cannot be removed everywhere while files in it are open. */
    entries_free(&writer->attachments);
    entries_free(&writer->own_files);
    hash_map_free(&allocator, &writer->lacking);
    hash_map_free(&allocator, &writer->by_id);
    carried_set_unref(writer->carried.visited);
    zip_writer_free(writer->zip);
    digest_sink_free(&writer->bare_text);
    output_free(&writer->out);
    if (writer->folder.draft_name[0])
        save_target_discard(&writer->target, writer->folder.existing >= 0, writer->folder.draft_name);
    folder_writer_free(&writer->folder);
    if (writer->request.options.path)
        save_target_close(&writer->target);
    memory_free(&allocator, writer);
}

/* ---- Attachments ---- */

static bool is_known_folder(const container_writer *writer)
{
    return writes_folder(writer) && writer->target.folder >= 0 && writer->target.last_seen->known;
}

static bool has_unknown_attachments(const save_target *target)
{
    uint64_t id;
    EACH (name, target->contents)
        if (!target->unchanged && attachment_id(*name, &id) && !save_target_owns(target, *name))
            return true;
    return false;
}

replaced_container container_writer_replaced(const container_writer *writer)
{
    const save_target *target = &writer->target;
    if (!target->found.file_form)
        return (replaced_container){0};
    return (replaced_container){target->destination.path, .is_known = target->last_seen->known,
                                .keeps_attachments = is_known_folder(writer),
                                .has_unknown_attachments = has_unknown_attachments(target)};
}

bool container_writer_know_replaced(container_writer *writer, const disk_state *disk, sheaf_error **error)
{
    if (!disk->own) /* it was deleted as it was read */
        return true;
    EACH (entry, disk->own->attachments.all)
        if ((*entry)->mode &&
            !entries_add(&writer->target.attachments, (*entry)->name, PLAIN_FILE, writer->out.subject, error))
            return false;
    return true;
}

static bool add_to_folder(container_writer *writer, const char *name, const attached_bytes *bytes,
                          const progress_reporter *reporter, sheaf_error **error)
{
    container_entry *added = entries_add(&writer->attachments, name, PLAIN_FILE, writer->out.subject, error);
    if (!added)
        return false;
    shared_blob *content = bytes->content;
    added->content = blob_ref(content);
    added->has_hash = bytes->state == ATTACHMENT_WHOLE;
    added->hash = bytes->checksum.hash;
    mode_t existing = 0;
    if (save_target_has_saved(&writer->target, name, content) &&
        !folder_writer_probe(&writer->folder, name, &existing, error))
        return false;
    if (!S_ISREG(existing))
        return folder_writer_add(&writer->folder, name, LIKE_THE_DOCUMENT, content, reporter, error);
    writer->relies_on_old_files = true;
    return true;
}

bool container_writer_add_attachment(container_writer *writer, const sheaf_attachment *attachment,
                                     const progress_reporter *reporter, sheaf_error **error)
{
    const attached_bytes *bytes = &attachment->bytes;
    uint64_t id = sheaf_id(attachment);
    if (attached_bytes_are_lacking(bytes)) {
        if (is_known_folder(writer) && !hash_map_add(&writer->allocator, &writer->lacking, id, writer))
            return fail_memory(error);
        return true;
    }
    char name[ATTACHMENT_NAME_SIZE];
    attachment_name(name, id, attachment->name);
    if (!count_entry(writer, error))
        return false;
    if (writes_folder(writer))
        return add_to_folder(writer, name, bytes, reporter, error);
    if (!entries_add(&writer->attachments, name, PLAIN_FILE, writer->out.subject, error))
        return false;
    return zip_writer_add(writer->zip, name, PLAIN_FILE, bytes->content, reporter, error);
}

/* ---- Carried entries ---- */

bool container_writer_each_carried(container_writer *writer, entry_fn *visit, void *context, sheaf_error **error)
{
    return carried_walk_run(&writer->carried, visit, context, error);
}

/* A link on FAT, a name that differs from another only in case, or one with a character that is not allowed. */
static bool is_beyond_the_file_system(int cause)
{
    return errno_is_unsupported(cause) || cause == EEXIST || cause == ENOTDIR || cause == EILSEQ ||
           cause == ENAMETOOLONG;
}

static bool add_carried_to_folder(container_writer *writer, const char *name, mode_t mode, shared_blob *content,
                                  sheaf_error **error)
{
    sheaf_error *cause = NULL;
    if (folder_writer_add(&writer->folder, name, mode, content, NULL, &cause))
        return true;
    bool is_refused = writer->out.has_failed && writer->out.file < 0;
    if (!writer->carried.is_copy || !is_refused || !is_beyond_the_file_system(sheaf_error_errno(cause)))
        return fail_because(error, cause, "cannot carry %s along", name);
    findings_add_in_document(writer->request.findings, SHEAF_FINDING_LEFT_OUT, name, 0,
                             "The copy leaves out %s, which its file system cannot hold: %s.", name,
                             strerror(sheaf_error_errno(cause)));
    sheaf_error_free(cause);
    writer->out.has_failed = false;
    return true;
}

/* What a folder has already is left whole, so that two repositories named .git are never mixed. */
static bool carry(void *context, const char *name, mode_t mode, shared_blob *content, sheaf_error **error)
{
    container_writer *writer = context;
    char top[PATH_MAX];
    name_top_part(top, name);
    mode_t existing = 0;
    if (writes_folder(writer) && !folder_writer_probe(&writer->folder, top, &existing, error))
        return false;
    if (existing && !is_known_folder(writer) && text_equal(name, top))
        findings_add_in_document(writer->request.findings, SHEAF_FINDING_LEFT_OUT, name, 0,
                                 "The folder keeps the %s that it has, in place of the document's.", name);
    if (existing || entries_find(&writer->attachments, top))
        return true;
    if (writes_folder(writer))
        return add_carried_to_folder(writer, name, mode, content, error);
    if (writer->carried.is_copy && !zip_can_have_name(name)) {
        findings_add_in_document(writer->request.findings, SHEAF_FINDING_LEFT_OUT, name, 0,
                                 "The copy leaves out %s, since no name in a zip has a backslash.", name);
        return true;
    }
    if (!count_entry(writer, error))
        return false;
    return zip_writer_add(writer->zip, name, mode, content, NULL, error);
}

/* ---- Ending ---- */

static bool close_file(container_writer *writer, sheaf_error **error)
{
    if (!output_restrict(&writer->out, writer->carried.most_rights, error))
        return false;
    return output_close(&writer->out, error);
}

static bool finish_zip(container_writer *writer, sheaf_error **error)
{
    if (!zip_writer_finish(writer->zip, error))
        return false;
    size_t count;
    const zip_entry_info *entries = zip_writer_entries(writer->zip, &count);
    for (size_t i = 0; i < count; i++)
        writer->fingerprint += fingerprint_of_zip_entry(entries[i].name, &entries[i]);
    return close_file(writer, error);
}

bool container_writer_finish(container_writer *writer, sheaf_error **error)
{
    if (container_writer_file_form(writer) == SHEAF_SAVE_TEXT) {
        writer->fingerprint = digest_number(digest_sink_result(&writer->bare_text));
        return close_file(writer, error);
    }
    if (!container_writer_each_carried(writer, carry, writer, error))
        return false;
    if (writer->zip)
        return finish_zip(writer, error);
    return folder_writer_finish(&writer->folder, &writer->fingerprint, error);
}
