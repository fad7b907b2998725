/* The file forms of a document, by the names that users give them. */
#ifndef CLI_FILE_FORMS_H
#define CLI_FILE_FORMS_H

#include "cli/command.h"

#define FILE_FORM_NAMES "zip|folder|text|text-folder"

/* The SHEAF_SAVE_ flags that --to names. Without it they go by `output`: the form of the document that is there, a
 * folder for a folder's path, text for *.xml, and otherwise a zip. */
unsigned choose_file_form(command_invocation *invocation, const char *output);

/* The name for such flags. What is unknown is a zip. */
const char *file_form_name(unsigned flags);

/* Saves all of a document, reachable or not. `path` is "-" for standard output. Warns of what it could
 * not write whole, and returns the exit status. */
int save_document(sheaf_doc *doc, const char *path, unsigned flags);

#endif
