#include "archive/journal/doc_journal.h"

#include "archive/journal/journal_base.h"
#include "archive/journal/journal_writer.h"
#include "base/tree.h"
#include "object/doc_view.h"
#include "object/links.h"

#include <sheaf/journal.h>

#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <time.h>

enum {
    DEFAULT_SIZE = 64 << 20,
    MOST_SKIPPED = 256, /* steps between two attempts to write a journal that fails */
    LONGEST_WAIT = 10   /* seconds between them */
};

struct doc_journal {
    disk_state *disk;
    pthread_mutex_t lock; /* over all that follows. No code of the host's but its allocator runs under it. */

    journal_folder recovered_from;
    bool is_recovered;
    bool has_lost_some; /* of that journal, which may all come back once its file does. So only a save deletes it. */

    sheaf_history *history; /* NULL unless the journal is being written; only the document's thread sets it */
    journal_writer writer;
    uint64_t most_size;
    uint64_t position, step_count; /* of the last step that it has heard of */
    buffer label;
    bool is_saving, has_failed_save;
    bool needs_everything;  /* a save has failed, and the own file may not be what the steps build on */
    uint64_t latest_moment; /* of the first snapshot since the history last moved, or 0 */
    time_t looked_at;       /* when it was last seen not to be deleted */

    sheaf_error *failure; /* only the document's thread uses these */
    unsigned skipped, to_skip;
    time_t failed_at;
};

static void free_journal(doc_journal *journal)
{
    journal_folder_leave(&journal->recovered_from);
    buffer_free(&journal->label);
    pthread_mutex_destroy(&journal->lock);
    memory_free(&journal->disk->allocator, journal);
}

doc_journal *doc_journal_of(disk_state *disk, sheaf_error **error)
{
    if (disk->journal)
        return disk->journal;
    doc_journal *journal = memory_new(&disk->allocator, 1, sizeof *journal);
    if (!journal) {
        fail_memory(error);
        return NULL;
    }
    *journal = (doc_journal){disk, PTHREAD_MUTEX_INITIALIZER, .label.allocator = &disk->allocator};
    disk->free_journal = free_journal;
    disk->journal = journal;
    return journal;
}

static doc_journal *journal_of_doc(const sheaf_doc *doc)
{
    const doc_file *file = doc_client_data(doc);
    return file && file->disk ? file->disk->journal : NULL;
}

/* Gives whether it is being written, and then it is locked. */
static bool lock_if_written(doc_journal *journal)
{
    if (!journal)
        return false;
    pthread_mutex_lock(&journal->lock);
    if (journal->history)
        return true;
    pthread_mutex_unlock(&journal->lock);
    return false;
}

static void set_label(doc_journal *journal, const char *label)
{
    journal->label.failed = false;
    buffer_truncate(&journal->label, 0);
    buffer_puts(&journal->label, label);
}

/* ---- The journal that it was recovered from ---- */

void doc_journal_note_recovery(doc_journal *journal, journal_folder *folder, const step_head *last, bool has_lost_some)
{
    journal->recovered_from = *folder;
    *folder = (journal_folder){0};
    journal->is_recovered = true;
    journal->has_lost_some = has_lost_some;
    journal->step_count = last->count;
    set_label(journal, last->label);
}

bool doc_journal_is_recovered(doc_journal *journal)
{
    if (!journal)
        return false;
    pthread_mutex_lock(&journal->lock);
    bool is_recovered = journal->is_recovered;
    pthread_mutex_unlock(&journal->lock);
    return is_recovered;
}

void sheaf_doc_leave_journal(sheaf_doc *doc)
{
    doc_journal *journal = journal_of_doc(doc);
    if (!journal)
        return;
    pthread_mutex_lock(&journal->lock);
    journal_folder_leave(&journal->recovered_from);
    pthread_mutex_unlock(&journal->lock);
}

/* The old one has most likely reached the disk, so it waits until the new one has. */
static void succeed_recovered(doc_journal *journal)
{
    const journal_folder *folder = &journal->writer.folder;
    if (!journal->recovered_from.lock || journal->has_lost_some)
        return;
    if (tree_sync(AT_FDCWD, folder->path) && file_sync(folder->descriptor, ".."))
        journal_folder_remove(&journal->recovered_from);
}

/* ---- Failures ---- */

/* Takes `failure`, which is NULL after a success. Each attempt writes everything, so they get rarer. */
static void note_outcome(doc_journal *journal, sheaf_error *failure)
{
    bool was_failing = journal->failure != NULL;
    sheaf_error_free(journal->failure);
    journal->failure = NULL;
    if (!failure)
        return;
    fail_because(&journal->failure, failure, "edits are not safe from a crash");
    journal->to_skip = was_failing ? MIN(2 * journal->to_skip + 1, MOST_SKIPPED) : 0;
    journal->skipped = 0;
    journal->failed_at = time(NULL);
    if (!was_failing)
        runtime_warn(sheaf_doc_runtime(history_doc(journal->history)), sheaf_error_message(journal->failure));
}

static bool is_backing_off(doc_journal *journal)
{
    return journal->failure && journal->skipped++ < journal->to_skip && time(NULL) - journal->failed_at < LONGEST_WAIT;
}

const sheaf_error *sheaf_history_journal_error(const sheaf_history *history)
{
    const doc_journal *journal = journal_of_doc(history_doc(history));
    return journal ? journal->failure : NULL;
}

/* ---- The recorder ---- */

/* It looks once a second, since a drag commits far more often. */
static bool is_found_deleted(doc_journal *journal)
{
    time_t now = time(NULL);
    if (now == journal->looked_at)
        return false;
    journal->looked_at = now;
    return journal_writer_is_deleted(&journal->writer);
}

static recording_wish choose_wish(doc_journal *journal)
{
    const journal_writer *writer = &journal->writer;
    if (journal->is_saving || (!journal->needs_everything && is_backing_off(journal)))
        return RECORD_NOTHING;
    bool is_too_large = journal_writer_size(writer) > MAX(journal->most_size, 2 * writer->first_size);
    if (journal->needs_everything || journal->failure || is_too_large)
        return RECORD_EVERYTHING;
    return journal_writer_is_open(writer) && !is_found_deleted(journal) ? RECORD_CHANGES : RECORD_EVERYTHING;
}

static recording_wish wish(void *context)
{
    doc_journal *journal = context;
    pthread_mutex_lock(&journal->lock);
    journal->latest_moment = 0;
    if (!journal->is_saving)
        journal_writer_outdate_notes(&journal->writer);
    recording_wish chosen = choose_wish(journal);
    pthread_mutex_unlock(&journal->lock);
    return chosen;
}

static bool write_step(doc_journal *journal, const recorded_step *step, sheaf_error **error)
{
    if (step->position != journal->position) {
        journal->position = step->position;
        journal->step_count++;
        set_label(journal, step->label);
    }
    journal->needs_everything &= !step->has_everything;
    step_head head = {step->position, (uint64_t)time(NULL), journal->step_count, buffer_text(&journal->label)};
    if (!journal_writer_add_step(&journal->writer, step, &head, error))
        return false;
    succeed_recovered(journal);
    return true;
}

static bool record(void *context, const recorded_step *step)
{
    doc_journal *journal = context;
    sheaf_error *failure = NULL;
    pthread_mutex_lock(&journal->lock);
    bool ok = write_step(journal, step, &failure);
    pthread_mutex_unlock(&journal->lock);
    note_outcome(journal, failure);
    return ok;
}

static void release(void *context)
{
    doc_journal *journal = context;
    note_outcome(journal, NULL);
    pthread_mutex_lock(&journal->lock);
    journal_writer_end(&journal->writer, journal->has_failed_save && journal->writer.has_steps);
    journal->history = NULL;
    pthread_mutex_unlock(&journal->lock);
}

static file_note note_of_own_path(disk_state *disk)
{
    pthread_mutex_lock(&disk->lock);
    const path_state *own = disk->own;
    file_note note = {.file_form = disk->file_form};
    if (own)
        note = (file_note){own->path, own->fingerprint, 0, own->file_form, own->is_damaged};
    pthread_mutex_unlock(&disk->lock);
    return note;
}

/* Whoever wrote it may not have waited for the disk. */
static bool sync_own_file(const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    return tree_sync(AT_FDCWD, path) && file_sync(AT_FDCWD, dirname(folder));
}

/* A document that differs from its file is written out with its first commit, so merely looking at it costs nothing. A
 * snapshot that was taken earlier may replace the file at any time. */
static void note_link_folder(journal_writer *writer, const sheaf_doc *doc)
{
    const char *folder = doc_link_folder(doc);
    snprintf(writer->link_folder, sizeof writer->link_folder, "%s", folder ? folder : "");
}

void doc_journal_start(doc_journal *journal, sheaf_history *history, const sheaf_history_options *options)
{
    sheaf_doc *doc = history_doc(history);
    const doc_file *file = doc_client_data(doc);
    journal_writer *writer = &journal->writer;
    journal_writer_init(writer, sheaf_doc_runtime(doc), &file->preview, options->flags & SHEAF_HISTORY_SYNC);
    note_link_folder(writer, doc);
    history_set_recorder(history, (history_recorder){wish, record, release, journal});
    bool has_snapshots = journal->disk->references > 1;
    writer->own = note_of_own_path(journal->disk);
    bool is_file_safe = writer->own.path && !has_snapshots && (!writer->syncs || sync_own_file(writer->own.path));
    bool has_base = is_file_safe && history_build_on_file(history, &writer->own, &writer->contents);
    writer->own.position = has_base ? history_position(history) : 0;

    sheaf_error *failure = NULL;
    pthread_mutex_lock(&journal->lock);
    journal->history = history;
    journal->most_size = options->journal_size ? options->journal_size : DEFAULT_SIZE;
    journal->position = history_position(history);
    bool is_recovered = journal->is_recovered;
    if (is_recovered)
        writer->own.position = 0;
    else
        journal_writer_start(writer, has_base, &failure);
    pthread_mutex_unlock(&journal->lock);
    note_outcome(journal, failure);
    if (is_recovered)
        history_record_everything(history);
    if (!lock_if_written(journal))
        return;
    if (journal_folder_is_held(&writer->folder))
        doc_set_journal_name(doc, journal_folder_name(&writer->folder));
    pthread_mutex_unlock(&journal->lock);
}

bool doc_journal_syncs(doc_journal *journal)
{
    if (!lock_if_written(journal))
        return false;
    bool syncs = journal->writer.syncs;
    pthread_mutex_unlock(&journal->lock);
    return syncs;
}

/* ---- Saves ---- */

static void note_saved(doc_journal *journal, file_note own, bool is_latest, bool is_whole)
{
    journal->has_failed_save = false;
    if (journal->history)
        journal_writer_note_own(&journal->writer, own, is_latest);
    if (is_whole) {
        journal->is_recovered = false;
        journal_folder_remove(&journal->recovered_from);
    }
}

/* The file has all that is committed, so the save's own commit need not be in the journal. */
void doc_journal_begin_save(doc_journal *journal, file_note coming)
{
    if (!lock_if_written(journal))
        return;
    journal_writer_note_coming(&journal->writer, coming, true);
    journal->is_saving = true;
    pthread_mutex_unlock(&journal->lock);
}

void doc_journal_end_save(doc_journal *journal, file_note own, bool equals_memory, void *const *objects, size_t count,
                          const attachment_list *attachments)
{
    if (!journal)
        return;
    pthread_mutex_lock(&journal->lock);
    note_saved(journal, own, true, true);
    pthread_mutex_unlock(&journal->lock);
    if (!lock_if_written(journal))
        return;
    sheaf_error *failure = NULL;
    journal->is_saving = journal->needs_everything = false;
    journal->position = history_position(journal->history);
    journal->step_count = 0;
    contents_note_own_file(&journal->writer.contents, attachments);
    note_link_folder(&journal->writer, history_doc(journal->history)); /* it may have moved */
    bool can_be_base = equals_memory && own.position != 0;
    bool has_base = journal_writer_start(&journal->writer, can_be_base, &failure) && can_be_base;
    pthread_mutex_unlock(&journal->lock);
    if (has_base)
        history_note_stored(journal->history, objects, count);
    else
        history_record_everything_next(journal->history);
    note_outcome(journal, failure);
}

void doc_journal_stand_alone(doc_journal *journal, const attachment_list *attachments)
{
    if (!lock_if_written(journal))
        return;
    journal_writer *writer = &journal->writer;
    bool has_steps = writer->has_steps;
    bool needs_file = !contents_narrow_own_file(&writer->contents, attachments) || writer->has_base;
    pthread_mutex_unlock(&journal->lock);
    if (needs_file && has_steps)
        history_record_everything(journal->history);
    else if (needs_file)
        history_record_everything_next(journal->history);
}

void doc_journal_note_snapshot(doc_journal *journal, uint64_t moment)
{
    if (!lock_if_written(journal))
        return;
    if (journal->latest_moment == 0)
        journal->latest_moment = moment;
    pthread_mutex_unlock(&journal->lock);
}

static bool is_latest_snapshot(const doc_journal *journal, uint64_t moment)
{
    return moment != RESCUED && journal->latest_moment != 0 && moment >= journal->latest_moment;
}

void doc_journal_note_coming(doc_journal *journal, file_note coming, uint64_t moment)
{
    if (!lock_if_written(journal))
        return;
    journal_writer_note_coming(&journal->writer, coming, is_latest_snapshot(journal, moment));
    pthread_mutex_unlock(&journal->lock);
}

void doc_journal_note_saved(doc_journal *journal, file_note own, uint64_t moment)
{
    if (!journal)
        return;
    pthread_mutex_lock(&journal->lock);
    note_saved(journal, own, is_latest_snapshot(journal, moment), moment != RESCUED);
    pthread_mutex_unlock(&journal->lock);
}

/* A save often fails because the file has been changed, moved or unplugged. The journal is then all that there is. */
void doc_journal_note_failed_save(doc_journal *journal, bool is_of_snapshot)
{
    if (!journal)
        return;
    file_note own = note_of_own_path(journal->disk);
    bool has_lost_file = own.path && !file_is_as_noted(&journal->disk->allocator, &own);
    if (!lock_if_written(journal))
        return;
    journal->has_failed_save = true;
    if (has_lost_file) {
        contents_note_own_file(&journal->writer.contents, NULL);
        journal->writer.own.position = 0;
        journal->needs_everything = true;
    }
    if (!is_of_snapshot) {
        journal->needs_everything |= journal->is_saving || journal->failure;
        journal->is_saving = false;
    }
    pthread_mutex_unlock(&journal->lock);
}
