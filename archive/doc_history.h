/* What a history has to do with a document's file. */
#ifndef ARCHIVE_DOC_HISTORY_H
#define ARCHIVE_DOC_HISTORY_H

#include "archive/doc_file.h"

/* After a save to the document's own path. */
void history_note_save(sheaf_doc *doc, doc_file *file);

#endif
