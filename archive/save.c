/* Saving: make the save set, then write it in one of the file forms. */
#include "archive/save.h"

#include "archive/attached/attachment_sharing.h"
#include "archive/doc_file.h"
#include "archive/doc_history.h"
#include "archive/journal/doc_journal.h"
#include "archive/links/folder_move.h"
#include "archive/links/link_respelling.h"
#include "archive/reading.h"
#include "archive/save_entries.h"
#include "base/arguments.h"
#include "base/replace.h"
#include "base/text.h"
#include "object/doc_view.h"
#include "object/links.h"

#include <errno.h>
#include <stdio.h>

typedef struct doc_saver {
    container_request request;
    save_content content;
    progress_reporter reporter;
    double progress_told; /* which a second attempt does not take back */
    container_writer *writer;
    const snapshot_facts *snapshot;
    bool has_respelt_links; /* so the file differs from memory */
} doc_saver;

bool check_save_flags(unsigned flags, sheaf_error **error)
{
    unsigned known = FILE_FORM_FLAGS | SHEAF_SAVE_UNCOMPRESSED | SHEAF_SAVE_NO_SYNC | SHEAF_SAVE_OVERWRITE |
                     SHEAF_SAVE_UNREACHABLE | SHEAF_SAVE_RESCUE | SHEAF_SAVE_SORTED | SHEAF_SAVE_AS |
                     SHEAF_SAVE_ACCEPT_FILES | SHEAF_SAVE_SMALLEST;
    if ((flags & SHEAF_SAVE_UNCOMPRESSED) && (flags & SHEAF_SAVE_SMALLEST))
        return fail(error, SHEAF_ERROR_USAGE, "SHEAF_SAVE_SMALLEST does not go with SHEAF_SAVE_UNCOMPRESSED");
    return check_flags(flags, known, "SHEAF_SAVE_", error);
}

sheaf_manifest *manifest_of_save_set(const save_set *saved, sheaf_error **error)
{
    sheaf_manifest *manifest = manifest_new(doc_allocator(saved->doc), error);
    if (!manifest)
        return NULL;
    for (size_t i = 0; i < saved->group_count; i++) {
        const save_group *group = &saved->groups[i];
        if (!manifest_add(manifest, group->shape, group->count, error) ||
            !manifest_add_needs_of(manifest, group->objects, group->count, error)) {
            sheaf_manifest_free(manifest);
            return NULL;
        }
    }
    manifest_sort_needs(manifest);
    return manifest;
}

bool attachments_of_save_set(const save_set *saved, attachment_list *attachments, sheaf_error **error)
{
    for (const save_group *group = saved->groups; group < saved->groups + saved->group_count; group++) {
        if (!object_is_attachment(group->objects[0]))
            continue;
        for (size_t i = 0; i < group->count; i++)
            if (!VECTOR_PUSH(doc_allocator(saved->doc), *attachments, group->objects[i]))
                return fail_memory(error);
    }
    return true;
}

/* ---- Attachments that are not whole ---- */

/* The right bytes may have arrived there. A copy does not fail because they cannot be read. */
static bool mend_from_own_path(doc_saver *saver, const char *replaced_path, sheaf_error **error)
{
    const char *own_path = disk_state_own_path(saver->request.disk);
    if (!own_path || nullable_text_equal(own_path, replaced_path) || disk_state_is_recovered(saver->request.disk))
        return true;
    sheaf_doc *own = NULL;
    load_saved_state(saver->request.runtime, own_path, &own, NULL);
    attachment_search search = {own, .is_same_document = true, .is_own_path = true};
    bool ok = !own || attachments_mend(&saver->content.attachments, &search, &saver->reporter, error);
    sheaf_doc_close(own);
    return ok;
}

/* So that the save never replaces better bytes than it has, or ones that it could not read. */
static bool mend_from_replaced(doc_saver *saver, const replaced_container *replaced, const sheaf_doc *there,
                               sheaf_error **error)
{
    bool is_own_path = nullable_text_equal(disk_state_own_path(saver->request.disk), replaced->path);
    attachment_search search = {there, .is_same_document = replaced->is_known, .is_own_path = is_own_path};
    if (!attachments_mend(&saver->content.attachments, &search, &saver->reporter, error))
        return false;
    const sheaf_attachment *unread = replaced->keeps_attachments ? search.unreadable_in_former_file : search.unreadable;
    if (!unread)
        return true;
    errno = unread->bytes.read_errno;
    return fail_errno(error, "saving %s would replace the attachment \"%s\", so save elsewhere; it cannot be read",
                      saver->request.options.path, unread->name ? unread->name : "");
}

static bool consult_replaced(doc_saver *saver, const replaced_container *replaced, sheaf_error **error)
{
    sheaf_doc *there;
    if (!load_saved_state(saver->request.runtime, replaced->path, &there, error))
        return false;
    if (!there)
        return true;
    const doc_file *file = doc_client_data(there);
    bool ok = container_writer_know_replaced(saver->writer, file->disk, error);
    if (ok && attachments_want_bytes(&saver->content.attachments))
        ok = mend_from_replaced(saver, replaced, there, error);
    sheaf_doc_close(there);
    return ok;
}

static bool prepare_attachments(doc_saver *saver, review_depth depth, sheaf_error **error)
{
    const attachment_list *attachments = &saver->content.attachments;
    if (!attachments_review(attachments, depth, &saver->reporter, error))
        return false;
    replaced_container replaced = container_writer_replaced(saver->writer);
    if (attachments_want_bytes(attachments) && !mend_from_own_path(saver, replaced.path, error))
        return false;
    bool needs_replaced = replaced.has_unknown_attachments || (replaced.path && attachments_want_bytes(attachments));
    if (needs_replaced && !consult_replaced(saver, &replaced, error))
        return false;
    EACH (attachment, *attachments)
        attachment_report(*attachment, &(*attachment)->bytes, saver->request.findings);
    return attachments_share(attachments, container_writer_file_form(saver->writer) == SHEAF_SAVE_ZIP, error);
}

/* ---- Attempts ---- */

/* A `careful` one reads everything before it writes it, so that what cannot be read does not stop it. */
static bool write_draft(doc_saver *saver, bool careful, sheaf_error **error)
{
    findings_clear(saver->request.findings);
    saver->request.checks_carried = careful;
    saver->writer = container_writer_begin(&saver->request, error);
    if (!saver->writer)
        return false;
    review_depth depth = careful ? REVIEW_ALL : REVIEW_DOUBTFUL;
    if (saver->request.options.flags & SHEAF_SAVE_ACCEPT_FILES)
        depth = REVIEW_AND_ACCEPT;
    if (!prepare_attachments(saver, depth, error))
        return false;
    if (!save_entries(&saver->content, saver->writer, saver->reporter, error))
        return false;
    if (!container_writer_finish(saver->writer, error))
        return false;
    if (saver->request.findings->arena.failed)
        return fail_memory(error);
    return true;
}

static bool has_failed_to_read(const doc_saver *saver, const sheaf_error *cause)
{
    sheaf_code code = sheaf_error_code(cause);
    if (!saver->writer || container_writer_has_failed(saver->writer))
        return false;
    return code == SHEAF_ERROR_DAMAGED || code == SHEAF_ERROR_CHANGED || code == SHEAF_ERROR_SYSTEM;
}

/* A draft can be begun again, and a stream cannot. */
static bool write_somehow(doc_saver *saver, sheaf_error **error)
{
    if (!saver->request.options.path)
        return write_draft(saver, true, error);
    sheaf_error *cause = NULL;
    if (write_draft(saver, false, &cause))
        return true;
    if (!has_failed_to_read(saver, cause))
        return fail_with(error, cause);
    sheaf_error_free(cause);
    container_writer_free(saver->writer);
    return write_draft(saver, true, error);
}

static bool write_with_links_respelt(doc_saver *saver, sheaf_error **error)
{
    respelt_links links;
    bool ok =
        links_respell_for_save(&links, &saver->content.saved, saver->request.options.path, saver->request.disk, error);
    saver->has_respelt_links = links.originals.count > 0;
    if (ok)
        ok = write_somehow(saver, error);
    links_restore(&links);
    return ok;
}

static bool commit_to_own_path(doc_saver *saver, sheaf_doc *doc, void *const *objects, size_t count,
                               sheaf_error **error)
{
    file_note file = {container_writer_path(saver->writer), container_writer_fingerprint(saver->writer),
                      saver->snapshot ? saver->snapshot->position : 0,
                      .file_form = container_writer_file_form(saver->writer)};
    own_save save = {doc, saver->snapshot, file, objects, count, &saver->content.attachments, saver->has_respelt_links};
    history_before_replacing(&save);
    if (!container_writer_commit(saver->writer, error))
        return false;
    doc_set_path(doc, saver->request.options.path);
    history_after_replacing(&save);
    return true;
}

static bool save(doc_saver *saver, sheaf_doc *doc, sheaf_error **error)
{
    save_content *content = &saver->content;
    const char *path = saver->request.options.path;
    bool is_outermost = content->file->saves_running == 1; /* another may have the links respelt */
    if (path && is_outermost && !links_follow_moved_folder(doc, path, error))
        return false;
    if (!save_set_make(doc, content->flags, &content->saved, error))
        return false;
    /* Only now, since a will_save hook may have set it. */
    const char *media_type = sheaf_preview_text(&content->file->preview, SHEAF_PREVIEW_MEDIA_TYPE);
    snprintf(saver->request.media_type, sizeof saver->request.media_type, "%s", media_type ? media_type : MIME_TYPE);
    bool ok = attachments_of_save_set(&content->saved, &content->attachments, error);
    if (ok)
        ok = write_with_links_respelt(saver, error);
    size_t count = content->saved.count;
    void **objects = save_set_free_but_objects(&content->saved);
    if (ok && container_writer_is_copy(saver->writer))
        ok = container_writer_commit(saver->writer, error);
    else if (ok)
        ok = commit_to_own_path(saver, doc, objects, count, error);
    container_writer_free(saver->writer);
    memory_free(doc_allocator(doc), objects);
    memory_free(doc_allocator(doc), content->attachments.items);
    return ok;
}

static bool check_options(const sheaf_save_options *options, sheaf_error **error)
{
    if (!check_save_flags(options->flags, error))
        return false;
    if (!options->path && !options->write)
        return fail(error, SHEAF_ERROR_USAGE, "saving needs a path or a write function");
    unsigned file_form = options->flags & FILE_FORM_FLAGS;
    if ((file_form & SHEAF_SAVE_ZIP) && file_form != SHEAF_SAVE_ZIP)
        return fail(error, SHEAF_ERROR_USAGE, "SHEAF_SAVE_ZIP does not go with SHEAF_SAVE_TEXT or SHEAF_SAVE_FOLDER");
    if ((file_form & SHEAF_SAVE_FOLDER) && !options->path)
        return fail(error, SHEAF_ERROR_USAGE, "a folder can only be saved to a path");
    if ((options->flags & SHEAF_SAVE_AS) && !options->path)
        return fail(error, SHEAF_ERROR_USAGE, "SHEAF_SAVE_AS needs a path");
    return true;
}

static bool tell_progress(void *context, double fraction)
{
    doc_saver *saver = context;
    saver->progress_told = MAX(saver->progress_told, fraction);
    return saver->request.options.progress(saver->request.options.context, saver->progress_told);
}

/* What container_writer_is_copy denies, for when there is no writer. The own path may no longer lead anywhere. */
static bool is_meant_for_own_path(const container_request *request)
{
    const char *path = request->options.path, *own_path = disk_state_own_path(request->disk);
    if (!path || request->options.flags & SHEAF_SAVE_AS)
        return path != NULL;
    if (!own_path)
        return !request->is_snapshot;
    file_location location;
    bool is_own = location_find(&location, path) ? text_equal(location.path, own_path)
                                                 : text_equal(basename(path), basename(own_path));
    location_close(&location);
    return is_own;
}

bool doc_save(sheaf_doc *doc, const sheaf_save_options *options, const snapshot_facts *snapshot, sheaf_error **error)
{
    if (!check_options(options, error))
        return false;
    doc_file *file = doc_file_for_saving(doc, error);
    if (!file)
        return false;
    findings_clear(&file->save_findings);
    doc_saver saver = {
        .request = {*options, file->disk, sheaf_doc_runtime(doc), &saver.content.attachments,
                    .moment = snapshot ? snapshot->moment : disk_state_moment(file->disk),
                    .is_snapshot = snapshot != NULL,
                    .is_incomplete = snapshot && snapshot->is_incomplete && !(options->flags & SHEAF_SAVE_RESCUE),
                    .findings = &file->save_findings},
        .content = {.file = file, .flags = options->flags, .any_thread = options->path != NULL},
        .reporter = {.callback = options->progress ? tell_progress : NULL, .context = &saver},
        .snapshot = snapshot};
    /* The journal will build on the file, which therefore has to be as safe. */
    if (doc_journal_syncs(file->disk->journal) && is_meant_for_own_path(&saver.request))
        saver.request.options.flags &= ~(unsigned)SHEAF_SAVE_NO_SYNC;
    file->saves_running++;
    bool ok = progress_report(&saver.reporter, 0, 1, error) && save(&saver, doc, error);
    file->saves_running--;
    bool has_history = sheaf_doc_history(doc) || file->disk->journal;
    if (!ok && has_history && file->saves_running == 0 && is_meant_for_own_path(&saver.request))
        history_note_failed_save(doc, snapshot != NULL);
    return ok;
}

bool sheaf_doc_save_sized(sheaf_doc *doc, const sheaf_save_options *options, size_t options_size, sheaf_error **error)
{
    sheaf_save_options chosen;
    if (!read_sized_struct(&chosen, sizeof chosen, options, options_size, "sheaf_save_options", error))
        return false;
    return doc_save(doc, &chosen, NULL, error);
}

bool sheaf_doc_save(sheaf_doc *doc, const char *path, unsigned flags, sheaf_error **error)
{
    return sheaf_doc_save_with(doc, &(sheaf_save_options){.path = path, .flags = flags}, error);
}

static bool append(void *out, const void *bytes, size_t size, sheaf_error **error)
{
    buffer_add(out, bytes, size);
    if (((buffer *)out)->failed)
        return fail_memory(error);
    return true;
}

void *sheaf_doc_save_memory(sheaf_doc *doc, size_t *size, unsigned flags, sheaf_error **error)
{
    buffer out = {.allocator = &system_allocator};
    if (!sheaf_doc_save_with(doc, &(sheaf_save_options){.write = append, .flags = flags, .context = &out}, error))
        buffer_free(&out);
    *size = out.size;
    return out.bytes;
}

const sheaf_error *sheaf_doc_rescued(const sheaf_doc *doc)
{
    return doc_save_refusals(doc);
}

const sheaf_findings *sheaf_doc_save_findings(const sheaf_doc *doc)
{
    static const sheaf_findings none;
    const doc_file *file = doc_client_data(doc);
    return file ? &file->save_findings : &none;
}
