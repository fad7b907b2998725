/* A document's journal: when it is written, starts over and goes.
 *
 * At every moment the journal and the own file together have the last commit. A save therefore notes the coming file
 * first, and recovery looks whether that has arrived. A file that will not hold the last commit, such as a snapshot's,
 * comes only once the journal no longer builds on the old one.
 *
 * It belongs to the disk state, since a snapshot may be saved on another thread, and after the document has closed. All
 * that take a journal take NULL. */
#ifndef ARCHIVE_JOURNAL_DOC_JOURNAL_H
#define ARCHIVE_JOURNAL_DOC_JOURNAL_H

#include "archive/doc_file.h"
#include "archive/journal/journal_blocks.h"
#include "archive/journal/journal_contents.h"
#include "object/history.h"

/* Made on first need. It writes nothing until doc_journal_start. */
doc_journal *doc_journal_of(disk_state *disk, sheaf_error **error);

/* Takes over the folder that the document was recovered from, whose last step this was. */
void doc_journal_note_recovery(doc_journal *journal, journal_folder *folder, const step_head *last, bool has_lost_some);

/* Whether the document was recovered, and has not been saved since. */
bool doc_journal_is_recovered(doc_journal *journal);

/* For a history that has just started. What fails is told by sheaf_history_journal_error. */
void doc_journal_start(doc_journal *journal, sheaf_history *history, const sheaf_history_options *options);

/* Whether it is written, and is to outlast a loss of power. */
bool doc_journal_syncs(doc_journal *journal);

/* ---- A save that holds all that is committed ---- */

/* Nothing is recorded from then until doc_journal_end_save, or doc_journal_note_failed_save. */
void doc_journal_begin_save(doc_journal *journal, file_note coming);

/* The file has these objects and attachments, unless its position is 0. Steps build on it only if it `equals_memory`.
 */
void doc_journal_end_save(doc_journal *journal, file_note own, bool equals_memory, void *const *objects, size_t count,
                          const attachment_list *attachments);

/* ---- Any other that may go to the own path ---- */

/* On the document's thread, before a file with these attachments can come. */
void doc_journal_stand_alone(doc_journal *journal, const attachment_list *attachments);

/* On that thread too, once a snapshot is taken. Until the history moves, it has all that is committed. */
void doc_journal_note_snapshot(doc_journal *journal, uint64_t moment);

enum {
    RESCUED = 0 /* in the place of a moment, for a file that leaves something out */
};

/* On any thread. `moment` is the snapshot's. */
void doc_journal_note_coming(doc_journal *journal, file_note coming, uint64_t moment);
void doc_journal_note_saved(doc_journal *journal, file_note own, uint64_t moment);

/* Of either kind. After the document's own, the next commit is recorded whatever has failed before. */
void doc_journal_note_failed_save(doc_journal *journal, bool is_of_snapshot);

#endif
