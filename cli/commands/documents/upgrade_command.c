/* sheaf upgrade: saving the documents that opening migrates. */
#include "cli/documents/rewriting.h"

static int upgrade(command_invocation *invocation)
{
    static const rewrite_words words = {"Upgrading", "upgrade", "Upgraded", "upgraded", "current"};
    return rewrite_documents(invocation, &words, NULL, 0);
}

const command upgrade_command = {
    .name = "upgrade",
    .usage = "PATH...",
    .summary = "Migrate documents with the installed modules, and save them",
    .details = "PATH is a document, or a folder to search for them. This runs the modules' code.\n"
               "A document is saved only if it was migrated, in its own form and in one step.\n"
               "With --host, the application's classes stand in, though it is never run.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options = (const command_option[]){REWRITE_OPTIONS, {0}},
    .searches = true,
    .has_json = true,
    .run = upgrade,
};
