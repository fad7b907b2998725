/* Finding out which of a report's links and requirements are met. */
#ifndef ARCHIVE_LINKS_NEED_SURVEY_H
#define ARCHIVE_LINKS_NEED_SURVEY_H

#include <sheaf/needs.h>

/* Adds those of a document to its new report. No linked file is read. */
bool report_needs(sheaf_doc *doc, sheaf_error **error);

#endif
