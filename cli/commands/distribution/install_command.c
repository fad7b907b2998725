/* sheaf install: modules, or all that a document lacks, with what they need in turn. */
#include "cli/allocation.h"
#include "cli/distribution/install/document_needs.h"
#include "cli/distribution/install/install_transaction.h"
#include "cli/distribution/install/lock_file.h"
#include "cli/distribution/keys.h"
#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <string.h>

/* A damaged document counts where --for suggests documents, so that the user hears what is wrong with it. */
static bool is_document(command_invocation *invocation, const char *operand)
{
    if (!exists(operand) ||
        matches("*.@(so|" SHEAF_PACKAGE_EXTENSION "|" SHEAF_PACKED_EXTENSION ")", without_final_slashes(operand)))
        return false;
    bool is_for_documents = option_value(invocation, "for") != NULL;
    if (!is_for_documents && !is_module_path(operand))
        return false;
    sheaf_error *error = NULL;
    sheaf_manifest *manifest = read_manifest(invocation, operand, &error);
    bool is_one = manifest || (is_for_documents && sheaf_error_code(error) != SHEAF_ERROR_FOREIGN);
    sheaf_manifest_free(manifest);
    sheaf_error_free(error);
    return is_one;
}

static bool select_all(install_selection *selection)
{
    command_invocation *invocation = selection->pool->invocation;
    const char *lock_file = option_value(invocation, "from-lock"), *document;
    if (lock_file && !select_locked(selection, lock_file))
        return false;
    for (char **operand = invocation->operands; *operand; operand++)
        if (!is_document(invocation, *operand) && !select_module(selection, *operand))
            return false;
    unsigned flags = option_value(invocation, "exact") ? SHEAF_OPEN_EXACT : 0;
    for (size_t i = 0; (document = option_at(invocation, "for", i)); i++)
        if (!select_for_document(selection, document, flags))
            return false;
    for (char **operand = invocation->operands; *operand; operand++)
        if (is_document(invocation, *operand) && !select_for_document(selection, *operand, flags))
            return false;
    return true;
}

/* NULL if the command line makes sense. */
static const char *mistake_in(command_invocation *invocation)
{
    const char *document = option_value(invocation, "for"), *lock_file = option_value(invocation, "from-lock");
    if (invocation->operand_count == 0 && !document && !lock_file)
        return "name a module or its file, a document with --for DOC, or a lock file with --from-lock FILE";
    if (document && strncmp(document, "--", 2) == 0 && !exists(document))
        return format("the document comes right after --for, as in --for DOC %s", document);
    if (!document && option_value(invocation, "exact"))
        return "--exact takes the versions that a document records; name one with --for DOC";
    if (lock_file && option_value(invocation, "write-lock"))
        return "give either --from-lock or --write-lock";
    for (char **operand = invocation->operands; *operand; operand++) {
        bool is_module = !is_document(invocation, *operand);
        if (!is_module && !document)
            return format("%s is a document; --for %s installs what it lacks", *operand, *operand);
        if (is_module && lock_file)
            return format("--from-lock installs only what the lock file lists, so %s cannot be named too", *operand);
    }
    return NULL;
}

static int install(command_invocation *invocation)
{
    const char *mistake = mistake_in(invocation);
    if (mistake)
        return misuse(invocation, "%s", mistake);
    return run_installation(invocation, &(install_request){select_all, "Nothing is missing.",
                                                           .lock_to_write = option_value(invocation, "write-lock")});
}

const command install_command = {
    .name = "install",
    .usage = "[MODULE...] [--for DOC...]",
    .summary = "Install modules, or all that a document lacks",
    .details = "A MODULE is a file, or [VENDOR/]NAME[@VERSION]. Imports and superclasses come\n"
               "along. All goes into the first -M or the folder of --app, or nothing does.\n"
               "Installing a module again repairs it.\n"
               "From a server, only what a trusted key signed is installed. The keys in\n"
               "~/.config/sheaf/trusted count too. No address in a document is ever contacted.",
    .max_operands = INT_MAX,
    .options = (const command_option[]){{"for", 0, "DOC", .help = "what this document lacks; more may follow"},
                                        {"exact", .help = "the versions that the documents record"},
                                        {"write-lock", 0, "FILE", .help = "list the versions and checksums in use"},
                                        {"from-lock", 0, "FILE", .help = "install just what such a file lists"},
                                        {REPOSITORY_OPTION},
                                        TRUST_OPTION,
                                        {CACERT_OPTION},
                                        {CAPATH_OPTION},
                                        {0}},
    .searches = true,
    .has_json = true,
    .run = install,
};
