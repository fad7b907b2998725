/* Migrating documents with the installed modules, and without the application. */
#ifndef CLI_DOCUMENTS_MIGRATING_H
#define CLI_DOCUMENTS_MIGRATING_H

#include "cli/command.h"

/* Gives the invocation a new runtime, with the search's folders and a stand-in for --host. */
bool use_modules(command_invocation *invocation, sheaf_error **error);

/* These compare one document as it was opened without modules and with them. */

/* The application is never run. So none of its classes may have needed a migration, or a default, on opening. */
bool check_needs_no_host_code(const sheaf_doc *stored, const sheaf_doc *migrated, sheaf_error **error);

/* Whether a save would bring some class up to date. A module's new version alone does not count. */
bool was_migrated(const sheaf_doc *stored, const sheaf_doc *migrated);

#endif
