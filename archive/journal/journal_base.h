/* Whether a journal can build on the document's own file. */
#ifndef ARCHIVE_JOURNAL_JOURNAL_BASE_H
#define ARCHIVE_JOURNAL_JOURNAL_BASE_H

#include "archive/journal/journal_blocks.h"
#include "archive/journal/journal_contents.h"
#include "object/history.h"

/* Reads the file again, and tells `contents` what it has. If it holds just what a save would write now, that is told to
 * the history, and it returns true. Whatever goes wrong, the answer is no. */
bool history_build_on_file(sheaf_history *history, const file_note *own, content_store *contents);

#endif
