/* Finding the journals that ended programs have left. */
#ifndef ARCHIVE_JOURNAL_JOURNAL_LIST_H
#define ARCHIVE_JOURNAL_JOURNAL_LIST_H

#include <sheaf/journal.h>

/* Adds what other journals tell of the document's own path to its report. `recovered` is the name of the one that it
 * comes from, or NULL. Fails only when memory runs out. */
bool report_journals(sheaf_doc *doc, const char *recovered, sheaf_error **error);

#endif
