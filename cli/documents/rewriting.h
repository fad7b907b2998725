/* What `upgrade` and `replace` do with their documents, and how they tell of it. */
#ifndef CLI_DOCUMENTS_REWRITING_H
#define CLI_DOCUMENTS_REWRITING_H

#include "cli/documents/migrating.h"

typedef struct rewrite_words {
    const char *doing;               /* "Upgrading" */
    const char *verb, *done;         /* "upgrade" and "Upgraded" */
    const char *changed, *unchanged; /* the two results: "upgraded" and "current" */
} rewrite_words;

/* With no replacements it upgrades. Returns the exit status. */
int rewrite_documents(command_invocation *invocation, const rewrite_words *words, const sheaf_replacement *replacements,
                      size_t count);

#define REWRITE_OPTIONS                                                                             \
    {"dry-run", 'n', .help = "do it all in memory, and write nothing"}, OWN_DEFAULTS_OPTION,        \
    {                                                                                               \
        "timeout", 0, "SECONDS", .help = "how long a document may make no progress; 60 unless told" \
    }

#endif
