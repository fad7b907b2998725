#include "archive/journal/journal_replay.h"

#include "archive/journal/doc_journal.h"
#include "archive/reading.h"
#include "archive/recover/lost_and_found.h"
#include "archive/xml/manifest_xml.h"
#include "object/attachment.h"
#include "object/links.h"
#include "object/lost_objects.h"
#include "object/replay.h"

#include <inttypes.h>

typedef struct journal_reader {
    doc_recovery *recovery;
    journal_folder folder;
    journal_survey survey;
    file_note own;
    bool has_changed; /* the file is not the one of `own` */
    content_finder contents;
    VECTOR(sheaf_manifest *) manifests;
    sheaf_changes changes; /* all that it has is borrowed, from those two and from the survey */
    step_head step;        /* that is being applied */
    bool has_misfits;
} journal_reader;

/* ---- The document that the steps start from ---- */

static bool start_beside(doc_recovery *recovery, const sheaf_doc *stored, sheaf_error **error)
{
    doc_file *file = recovery_start_over(recovery, error) ? doc_file_of(recovery->doc, error) : NULL;
    return file && (!stored || doc_file_copy(file, doc_client_data(stored), error));
}

/* The document knows its file as it did before the crash, so a save refuses one that has changed since. */
static bool restore_own_path(journal_reader *reader, sheaf_error **error)
{
    const doc_file *file = doc_file_for_saving(reader->recovery->doc, error);
    if (!file)
        return false;
    disk_state *disk = file->disk;
    const file_note *own = &reader->own;
    reader->has_changed = disk->own && !own->is_damaged && disk->own->fingerprint != own->fingerprint;
    if (!disk->own)
        disk->file_form = own->file_form;
    if (!own->path)
        return true;
    if (!disk->own) {
        disk->most_rights = S_IRWXU; /* nothing tells who could read the file */
        disk->own = disk_state_at_path(disk, own->path, error);
        if (!disk->own)
            return false;
    }
    disk->own->known = true;
    disk->own->file_form = disk->file_form;
    disk->own->fingerprint = own->fingerprint;
    disk->own->is_damaged = own->is_damaged;
    return true;
}

static bool start_document(journal_reader *reader, sheaf_error **error)
{
    doc_recovery *recovery = reader->recovery;
    const char *path = reader->own.path;
    sheaf_doc *stored = NULL;
    sheaf_error *cause = NULL;
    if (path && !load_saved_state(recovery->runtime, path, &stored, &cause) &&
        (reader->survey.has_base || sheaf_error_code(cause) == SHEAF_ERROR_MEMORY))
        return fail_with(error, cause);
    sheaf_error_free(cause);
    if (!stored && reader->survey.has_base)
        return fail(error, SHEAF_ERROR_NOT_FOUND,
                    "the journal has only the changes to %s, which is gone or does not open; put the document, or a "
                    "copy of it, back there",
                    path);
    if (!stored && path)
        NOTE_DAMAGE(recovery, path, "%s is gone or does not open, so any files of other tools in it are left out.",
                    path);
    bool ok = content_finder_start(&reader->contents, stored, error);
    if (reader->survey.has_base) {
        recovery->doc = stored;
        doc_find_lost_and_found(stored);
    } else {
        ok = ok && start_beside(recovery, stored, error);
        sheaf_doc_close(stored);
    }
    return ok && restore_own_path(reader, error);
}

/* If the file has changed, its thumbnail and its other texts stay. */
static bool restore_preview(const journal_reader *reader, sheaf_error **error)
{
    sheaf_preview *preview = sheaf_doc_preview(reader->recovery->doc, error);
    cursor texts = reader->survey.texts, thumbnail = reader->survey.thumbnail;
    if (!reader->has_changed || !reader->survey.has_base) {
        preview_clear(preview);
        *preview = (sheaf_preview){.allocator = *reader->recovery->allocator};
        if (!sheaf_preview_set_thumbnail(preview, thumbnail.next, thumbnail.left, error))
            return false;
    }
    while (texts.left > 0 && !texts.failed) {
        const char *name = block_text(&texts), *text = block_text(&texts);
        bool stays = reader->has_changed && sheaf_preview_text(preview, name);
        if (!stays && !sheaf_preview_set_text(preview, name, text, error))
            return false;
    }
    return true;
}

/* ---- The steps ---- */

static void list_misfit(void *context, const change_misfit *misfit)
{
    journal_reader *reader = context;
    buffer words = {.allocator = reader->recovery->allocator};
    misfit_describe(misfit, &words);
    NOTE_LOSS(reader->recovery, misfit->shape ? sheaf_shape_name(misfit->shape) : "root", misfit->id,
              "A change of step %" PRIu64 " \"%s\" is left out: %s.", reader->step.count, reader->step.label,
              buffer_text(&words));
    reader->recovery->findings.arena.failed |= words.failed;
    reader->has_misfits = true;
    buffer_free(&words);
}

static bool read_shapes(journal_reader *reader, cursor xml, sheaf_error **error)
{
    const sheaf_allocator *allocator = reader->recovery->allocator;
    sheaf_manifest *manifest = manifest_parse(allocator, reader->recovery->limits, xml.next, xml.left, error);
    if (!manifest)
        return false;
    if (!VECTOR_PUSH(allocator, reader->manifests, manifest)) {
        sheaf_manifest_free(manifest);
        return fail_memory(error);
    }
    EACH (use, manifest->uses)
        if (!VECTOR_PUSH(allocator, reader->changes.shapes, use->shape))
            return fail_memory(error);
    return true;
}

static bool apply_step(journal_reader *reader, step_replay *replay, cursor in, sheaf_error **error)
{
    sheaf_changes *changes = &reader->changes;
    reader->step = block_step_head(&in);
    changes->contents.count = 0;
    for (uint64_t left = cursor_varint(&in); left > 0; left--) {
        attached_bytes bytes;
        if (!content_finder_read(&reader->contents, &in, &bytes, error))
            return false;
        if (!VECTOR_PUSH(reader->recovery->allocator, changes->contents, bytes))
            return fail_memory(error);
    }
    cursor guards = cursor_counted(&in);
    if (in.failed)
        return fail(error, SHEAF_ERROR_DAMAGED, "the changes are damaged");
    changes->records = (buffer){.bytes = (char *)in.next, .size = in.left};
    return replay_step(replay, changes, guards, error);
}

static bool apply_steps(journal_reader *reader, sheaf_error **error)
{
    bool is_exact = !reader->survey.has_base || !reader->has_changed;
    apply_options options = {.is_bare = true, .trusts_history = is_exact, .pass_over = list_misfit, .context = reader};
    step_replay *replay = replay_new(reader->recovery->doc, &options, error);
    if (!replay)
        return false;
    bool ok = true;
    journal_block block;
    for (cursor blocks = reader->survey.blocks; ok && block_read(&blocks, &block);) {
        if (block.kind == BLOCK_SHAPES)
            ok = read_shapes(reader, block.body, error);
        else if (block.kind == BLOCK_STEP)
            ok = apply_step(reader, replay, block.body, error);
    }
    return replay_finish(replay, error) && ok;
}

/* ---- The whole ---- */

static void list_circumstances(const journal_reader *reader)
{
    const journal_survey *survey = &reader->survey;
    const char *path = reader->own.path;
    if (survey->is_damaged)
        NOTE_LOSS(reader->recovery, "journal", 0, "The journal is damaged: the steps after step %" PRIu64 " are lost.",
                  survey->last.count);
    if (reader->has_changed)
        NOTE_DAMAGE(reader->recovery, path, "%s has been changed since the journal was written. %s", path,
                    survey->has_base ? "The steps are applied to it where they still fit."
                                     : "The recovered document is as it was then, and has none of those changes.");
}

static void list_lost_attachments(const journal_reader *reader)
{
    for (const sheaf_attachment *each = NULL; (each = doc_next_attachment(reader->recovery->doc, each));) {
        const char *name = each->name ? each->name : "";
        if (each->bytes.content == reader->contents.lost)
            NOTE_LOSS(reader->recovery, name, sheaf_id(each),
                      "The bytes of the attachment #%" PRIu64 " \"%s\" are neither in the journal nor in the file.",
                      sheaf_id(each), name);
    }
}

static bool has_lost_some(const doc_recovery *recovery)
{
    const sheaf_finding *finding;
    for (size_t i = 0; (finding = sheaf_findings_at(&recovery->findings, i)); i++)
        if (finding->kind == SHEAF_FINDING_LOST)
            return true;
    return false;
}

static bool recover(journal_reader *reader, sheaf_error **error)
{
    doc_recovery *recovery = reader->recovery;
    journal_survey *survey = &reader->survey;
    if (!journal_survey_read(survey, recovery->allocator, reader->folder.path, error))
        return false;
    if (!survey->has_steps && survey->is_damaged)
        return fail(error, SHEAF_ERROR_DAMAGED, "it is damaged before its first step ends, or of a later version");
    if (!journal_has_unsaved_work(survey))
        return fail(error, SHEAF_ERROR_NOT_FOUND, "it has no unsaved work");
    reader->own = survey->has_base ? survey->base : survey->own;
    if (!start_document(reader, error) || !restore_preview(reader, error))
        return false;
    /* A file that has changed may have gained links, whose paths start beside it. */
    if (!(reader->has_changed ? doc_move_link_folder : doc_set_link_folder)(recovery->doc, survey->link_folder, error))
        return false;
    list_circumstances(reader);
    if (!apply_steps(reader, error))
        return false;
    /* After a misfit, nothing tells the objects that it has stranded from those that the steps have deleted. */
    if (!(reader->has_misfits ? mend_references(recovery, error) : sheaf_doc_collect(recovery->doc, error)))
        return false;
    list_lost_attachments(reader);
    const doc_file *file = doc_client_data(recovery->doc);
    doc_journal *journal = doc_journal_of(file->disk, error);
    if (!journal)
        return false;
    doc_journal_note_recovery(journal, &reader->folder, &survey->last, has_lost_some(recovery));
    return !recovery->findings.arena.failed || fail_memory(error);
}

bool recover_from_journal(doc_recovery *recovery, const char *name, sheaf_error **error)
{
    const sheaf_allocator *allocator = recovery->allocator;
    journal_reader reader = {recovery, .contents = {allocator, .folder = &reader.folder}};
    const char *parent = journals_parent(recovery->runtime, error);
    if (!parent || !journal_folder_claim(&reader.folder, parent, name, true, error))
        return false;
    sheaf_error *cause = NULL;
    bool ok = recover(&reader, &cause) || fail_because(error, cause, "cannot recover the journal %s", name);
    EACH (manifest, reader.manifests)
        sheaf_manifest_free(*manifest);
    memory_free(allocator, reader.manifests.items);
    memory_free(allocator, reader.changes.shapes.items);
    memory_free(allocator, reader.changes.contents.items);
    content_finder_free(&reader.contents);
    buffer_free(&reader.survey.bytes);
    journal_folder_leave(&reader.folder);
    return ok;
}
