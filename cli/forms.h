/* The forms of a document, by the names that users give them. */
#ifndef CLI_FORMS_H
#define CLI_FORMS_H

#include "cli/command.h"

#define FORM_NAMES "zip|folder|text|text-folder"

/* Between one of those names and its SHEAF_SAVE_ flags. */
unsigned form_named(const char *name);
const char *form_name(unsigned flags);

/* Saves all of a document, reachable or not. `path` is "-" for standard output. Returns the exit status. */
int save_document(sheaf_doc *doc, const char *path, unsigned flags);

#endif
