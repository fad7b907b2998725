/* What a history and its journal have to do with a document's file. */
#ifndef ARCHIVE_DOC_HISTORY_H
#define ARCHIVE_DOC_HISTORY_H

#include "archive/journal/journal_blocks.h"
#include "archive/save.h"

/* A save to the document's own path, once its save set is freed. */
typedef struct own_save {
    sheaf_doc *doc;
    const snapshot_facts *snapshot; /* NULL, unless `doc` was made from one */
    file_note file;
    void *const *objects;
    size_t count;
    const attachment_list *attachments;
    bool differs_from_memory; /* in the paths of its links */
} own_save;

/* Just before the file is replaced, and just after. No other save to the path comes in between. */
void history_before_replacing(const own_save *save);
void history_after_replacing(const own_save *save);

/* After any failure of a save that was meant for the own path. */
void history_note_failed_save(sheaf_doc *doc, bool is_of_snapshot);

/* Once a snapshot with these attachments is taken, and its save set freed. Gives its position. */
uint64_t history_note_snapshot(sheaf_doc *doc, uint64_t moment, const attachment_list *attachments);

#endif
