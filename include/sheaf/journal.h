/* Getting work back after a crash. In a runtime with an `app` or a `journal_folder`, a history appends each commit,
 * undo and redo to a journal before the call returns. Closing the document deletes it, unless the last save failed.
 *
 * To recover one, open with its name as the `journal` of sheaf_open_options. That needs no more modules than opening
 * does, and changes no file. The report's findings list what could not be got back. The journal goes once the document
 * is saved to its own path, or, if all was got back, has a new one. */
#ifndef SHEAF_JOURNAL_H
#define SHEAF_JOURNAL_H

#include <sheaf/history.h>

SHEAF_BEGIN_DECLS

/* Why the journal lacks the latest steps; NULL if it has them all, or is not wanted. It lasts until the next commit,
 * undo, redo, save or snapshot. Later steps try again, and the first that succeeds makes up for the others. */
const sheaf_error *sheaf_history_journal_error(const sheaf_history *history);

/* No text is NULL. The title and the label may be a stranger's: see sheaf_printable. Later versions may append members.
 */
typedef struct sheaf_journal_info {
    const char *name;  /* by which it is recovered or discarded */
    const char *path;  /* the document's own, or "" if it was never saved */
    const char *title; /* SHEAF_PREVIEW_TITLE, or "" */
    const char *label; /* of the last step that was made, undone or redone */
    int64_t time;      /* of that, in seconds since 1970 */
    uint64_t steps;    /* commits, undos and redos since the last save */
    bool is_damaged;   /* so the rest tells only of what comes before the damage */
} sheaf_journal_info;

typedef struct sheaf_journals sheaf_journals;

/* The journals with unsaved work that no running program has, the newest first. Those that ended programs have left
 * with nothing unsaved are deleted. Free the list with sheaf_journals_free. */
sheaf_journals *sheaf_journals_list(sheaf_runtime *runtime, sheaf_error **error);

/* How many there are. */
size_t sheaf_journals_count(const sheaf_journals *journals);

/* One of them, which lasts as long as the list. NULL past the last. */
const sheaf_journal_info *sheaf_journals_at(const sheaf_journals *journals, size_t index);

/* Frees the list, and leaves the journals. Takes NULL. */
void sheaf_journals_free(sheaf_journals *journals);

/* Deletes a journal, and with it the work in it. Fails if a running program has it. */
bool sheaf_journal_discard(sheaf_runtime *runtime, const char *name, sheaf_error **error);

/* Lets go of the journal that a document was recovered from, if any. It is listed again, and no save deletes it. */
void sheaf_doc_leave_journal(sheaf_doc *doc);

SHEAF_END_DECLS

#endif
