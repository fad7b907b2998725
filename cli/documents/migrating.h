/* Migrating documents with the installed modules, and without the application. */
#ifndef CLI_DOCUMENTS_MIGRATING_H
#define CLI_DOCUMENTS_MIGRATING_H

#include "cli/command.h"

/* Gives the invocation a new runtime, with the search's folders and a stand-in for --host. Its tables, and all that is
 * in its protocols, lead to `trap`; with NULL it has none. */
bool use_modules(command_invocation *invocation, const void *trap, sheaf_error **error);

typedef struct migrated_opening {
    const command_invocation *invocation;
    const char *path;
    const sheaf_doc *stored;                                          /* the same document, without modules */
    bool (*edit)(void *context, sheaf_doc *doc, sheaf_error **error); /* once it is open; may be NULL */
    sheaf_progress_fn *progress;                                      /* may be NULL */
    void *context;
    bool lacks_defaults;          /* the application's hooks would have run on a field that the document lacks */
    const char *unmigrated_class; /* one that the application's hook would have migrated, or NULL */
} migrated_opening;

/* With placeholders for the classes that are missing. */
sheaf_doc *open_migrated(migrated_opening *opening, sheaf_error **error);

/* Fails if the application's migrate hook was needed, or if a value may have been a default of its init. To find that
 * out it opens the document again, with other defaults. */
bool check_needs_no_host_code(migrated_opening *opening, const sheaf_doc *migrated, sheaf_error **error);

#define OWN_DEFAULTS_OPTION                                                                     \
    {                                                                                           \
        "own-defaults", .help = "the application's init hooks set no field of a module's class" \
    }

#endif
