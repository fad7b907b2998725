/* The file forms of a document, by the names that users give them. */
#ifndef CLI_FILE_FORMS_H
#define CLI_FILE_FORMS_H

#include "cli/command.h"

#define FILE_FORM_NAMES "zip|folder|text|text-folder"

/* Between one of those names and its SHEAF_SAVE_ flags. NULL, and what is unknown, means a zip. */
unsigned file_form_named(const char *name);
const char *file_form_name(unsigned flags);

/* Saves all of a document, reachable or not. `path` is "-" for standard output. Returns the exit status. */
int save_document(sheaf_doc *doc, const char *path, unsigned flags);

#endif
