/* Making a document from a journal. */
#ifndef ARCHIVE_JOURNAL_JOURNAL_REPLAY_H
#define ARCHIVE_JOURNAL_JOURNAL_REPLAY_H

#include "archive/recover/recovery.h"

/* As recover_document. The document holds the journal, and no file is changed. */
bool recover_from_journal(doc_recovery *recovery, const char *name, sheaf_error **error);

#endif
