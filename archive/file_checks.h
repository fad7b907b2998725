/* What is wrong with an open document's attachments and carried files. */
#ifndef ARCHIVE_FILE_CHECKS_H
#define ARCHIVE_FILE_CHECKS_H

#include <sheaf/document.h>

/* Adds what is known already to the document's report. Fails only when memory runs out. */
bool report_files(sheaf_doc *doc, sheaf_error **error);

#endif
