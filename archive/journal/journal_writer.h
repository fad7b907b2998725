/* Writing one journal's files. It knows nothing of when: see doc_journal.h. */
#ifndef ARCHIVE_JOURNAL_JOURNAL_WRITER_H
#define ARCHIVE_JOURNAL_JOURNAL_WRITER_H

#include "archive/journal/journal_blocks.h"
#include "archive/journal/journal_contents.h"
#include "archive/preview/preview.h"
#include "object/history.h"

#include <limits.h>

typedef struct journal_writer {
    const sheaf_runtime *runtime;
    const sheaf_preview *preview;
    bool syncs;
    char link_folder[PATH_MAX]; /* the document's, or "" */
    file_note own, coming;      /* what a new file of steps starts with */
    content_store contents;
    journal_folder folder;

    /* Of the file of steps. */
    int file;            /* or -1 */
    uint64_t end, room;  /* where the next block goes, and how far zeros are written for it */
    uint64_t first_size; /* journal_writer_size when it was new */
    bool has_base, has_steps;
    bool is_behind;         /* the history has later steps, which could not be written */
    uint64_t last_position; /* of its last step */
    bool has_latest_note;   /* one of its notes holds only until the history goes on */
    size_t shape_count;
    uint64_t texts_hash;
    buffer out;
} journal_writer;

/* It keeps pointers into itself, and so must not move. It has no file yet. */
void journal_writer_init(journal_writer *writer, const sheaf_runtime *runtime, const sheaf_preview *preview,
                         bool syncs);

/* Leaves or removes the folder. */
void journal_writer_end(journal_writer *writer, bool keeps_journal);

/* Whether this process has a file of steps. */
bool journal_writer_is_open(const journal_writer *writer);

/* Whether someone has deleted that file. */
bool journal_writer_is_deleted(const journal_writer *writer);

uint64_t journal_writer_size(const journal_writer *writer);

/* Replaces all the steps by none, and on failure removes them. With `has_base` the next builds on the own file. */
bool journal_writer_start(journal_writer *writer, bool has_base, sheaf_error **error);

/* A step that has everything replaces those before it, in one go. After a failure the next has to be such a one. */
bool journal_writer_add_step(journal_writer *writer, const recorded_step *step, const step_head *head,
                             sheaf_error **error);

/* These set `coming` and `own`, and add them to the file if they can. A file that `is_latest` has all that is
 * committed, and perhaps later edits. It is noted as having the last step, so that recovery does not go back behind it.
 */
void journal_writer_note_coming(journal_writer *writer, file_note note, bool is_latest);
void journal_writer_note_own(journal_writer *writer, file_note note, bool is_latest);

/* Before the history goes on: notes such files again, with the positions that they really have. */
void journal_writer_outdate_notes(journal_writer *writer);

#endif
