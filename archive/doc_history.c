#include "archive/doc_history.h"

#include "archive/journal/doc_journal.h"
#include "base/arguments.h"
#include "object/doc_view.h"
#include "object/history.h"

#include <limits.h>

static disk_state *disk_of(const sheaf_doc *doc)
{
    return ((const doc_file *)doc_client_data(doc))->disk;
}

sheaf_history *sheaf_history_new_sized(sheaf_doc *doc, const sheaf_history_options *options, size_t options_size,
                                       sheaf_error **error)
{
    sheaf_history_options chosen;
    if (!read_sized_struct(&chosen, sizeof chosen, options, options_size, "sheaf_history_options", error))
        return NULL;
    unsigned known = SHEAF_HISTORY_NO_JOURNAL | SHEAF_HISTORY_SYNC;
    if (!check_flags((unsigned)MIN(chosen.flags, UINT_MAX), known, "SHEAF_HISTORY_", error))
        return NULL;
    bool has_journal = runtime_journal_folder(sheaf_doc_runtime(doc)) && !(chosen.flags & SHEAF_HISTORY_NO_JOURNAL);
    if (chosen.flags & SHEAF_HISTORY_SYNC && !has_journal) {
        fail(error, SHEAF_ERROR_USAGE,
             "SHEAF_HISTORY_SYNC needs a journal, and so a runtime with an `app` or a `journal_folder`");
        return NULL;
    }
    doc_file *file = doc_file_for_saving(doc, error);
    if (!file || (has_journal && !doc_journal_of(file->disk, error)))
        return NULL;
    sheaf_history *history = history_start(doc, &chosen, error);
    if (!history)
        return NULL;
    bool is_unsaved = file->disk->is_unsaved || doc_journal_is_recovered(file->disk->journal);
    file->disk->saved_position = is_unsaved ? 0 : history_position(history);
    if (has_journal)
        doc_journal_start(file->disk->journal, history, &chosen);
    return history;
}

/* Gives the position that it leads to, or 0 if there is none. */
static uint64_t commit_for_save(sheaf_doc *doc, bool runs_hooks)
{
    sheaf_history *history = sheaf_doc_history(doc);
    if (!history)
        return 0;
    bool is_committed = history_commit_edits(history, runs_hooks, NULL);
    history_close_step(history);
    return is_committed ? history_position(history) : 0;
}

static bool is_rescued(const own_save *save)
{
    return save->snapshot ? save->snapshot->is_rescued : doc_save_refusals(save->doc) != NULL;
}

/* Of a snapshot's save, or of a rescue. */
static uint64_t moment_of(const own_save *save)
{
    return save->snapshot && !save->snapshot->is_rescued ? save->snapshot->moment : RESCUED;
}

void history_before_replacing(const own_save *save)
{
    doc_journal *journal = disk_of(save->doc)->journal;
    if (!save->snapshot && !is_rescued(save)) {
        doc_journal_begin_save(journal, save->file);
        return;
    }
    if (!save->snapshot) {
        commit_for_save(save->doc, false);
        doc_journal_stand_alone(journal, save->attachments);
    }
    doc_journal_note_coming(journal, save->file, moment_of(save));
}

void history_after_replacing(const own_save *save)
{
    disk_state *disk = disk_of(save->doc);
    file_note file = save->file;
    disk->is_unsaved = false;
    if (save->snapshot || is_rescued(save)) {
        disk->saved_position = file.position;
        doc_journal_note_saved(disk->journal, file, moment_of(save));
        return;
    }
    disk->saved_position = file.position = commit_for_save(save->doc, false);
    doc_journal_end_save(disk->journal, file, !save->differs_from_memory, save->objects, save->count,
                         save->attachments);
}

void history_note_failed_save(sheaf_doc *doc, bool is_of_snapshot)
{
    doc_journal_note_failed_save(disk_of(doc)->journal, is_of_snapshot);
    const sheaf_history *history = sheaf_doc_history(doc);
    if (history && !history_is_busy(history))
        commit_for_save(doc, true);
}

uint64_t history_note_snapshot(sheaf_doc *doc, uint64_t moment, const attachment_list *attachments)
{
    sheaf_history *history = sheaf_doc_history(doc);
    if (!history)
        return 0;
    doc_journal_stand_alone(disk_of(doc)->journal, attachments);
    doc_journal_note_snapshot(disk_of(doc)->journal, moment);
    return doc_save_refusals(doc) || history_has_edits(history) ? 0 : history_position(history);
}

bool sheaf_history_is_modified(sheaf_history *history)
{
    return history_position(history) != disk_of(history_doc(history))->saved_position || history_has_edits(history);
}
