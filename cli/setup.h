/* The library, set up as the shared options say. A runtime, search or catalog belongs to the invocation. */
#ifndef CLI_SETUP_H
#define CLI_SETUP_H

#include "cli/command.h"

/* It knows no folder until configure_runtime. */
sheaf_runtime *get_runtime(command_invocation *invocation, sheaf_error **error);

/* Gives the runtime the search's folders and the preferred modules: for commands that run a module's code. */
bool configure_runtime(command_invocation *invocation, sheaf_error **error);

/* A kind is named by its --kind. This gives "filters/" for "filters/fx", and "" for "fx". */
const char *kind_subfolder(const char *kind);

/* Follows -M, --app, --kind, --host and --prefer. */
sheaf_search *get_search(command_invocation *invocation, sheaf_error **error);

/* The search, scanned once. It warns of a -M that is no folder and of a --prefer that names no module. */
sheaf_catalog *get_catalog(command_invocation *invocation, sheaf_error **error);

/* The same, for a command that says whether modules will load: even without --host, a library or a symbol that the
 * system lacks counts. */
sheaf_catalog *get_strict_catalog(command_invocation *invocation, sheaf_error **error);

/* sheaf_catalog_modules, in a list that lasts until the command ends. */
const sheaf_module_info **all_modules(sheaf_catalog *catalog);

/* "vendor/Module", as the library's calls take it. */
const char *full_module_name(const char *vendor, const char *name);

/* Says how to name a folder, if the options name none; and warns if no folder of the --app exists. */
void advise_on_folders(const command_invocation *invocation);

/* Says how to build it, if what was taken for a module is a folder of sources. */
void advise_on_sources(const char *path);

/* The hint_text for a mistyped name of a module. */
const char *module_hint(sheaf_catalog *catalog, const char *name);

/* "Module" for "Module@1.2.0"; any other operand as it is. */
const char *without_version(const char *operand);

/* Whether an operand means a file, not a module's name: a bare word never does. */
bool is_module_path(const char *operand);

/* The module that an operand names or leads to, to be released with sheaf_module_info_unref. If there is none it
 * says so, with a hint, and stores the exit status. */
const sheaf_module_info *find_module(command_invocation *invocation, const char *operand, int *status);

/* `path` is "-" for standard input. No module is loaded. */
sheaf_manifest *read_manifest(command_invocation *invocation, const char *path, sheaf_error **error);
sheaf_preview *read_preview(command_invocation *invocation, const char *path, sheaf_error **error);
sheaf_doc *open_document(command_invocation *invocation, const char *path, unsigned flags, sheaf_error **error);

/* How a document fares against the catalog. `flags` are those of sheaf_doc_open. */
sheaf_report *check_document(command_invocation *invocation, const char *path, unsigned flags, sheaf_error **error);

/* Checks the links and requirements in a document's report. Only the folder that holds it is touched, and those of
 * --links, and `further_folder` unless that is NULL. */
bool examine_needs(const command_invocation *invocation, sheaf_runtime *runtime, sheaf_report *report, const char *path,
                   const char *further_folder, sheaf_error **error);

/* The option for that. */
#define LINKS_OPTION                                                            \
    {                                                                           \
        "links", 0, "DIR", .help = "follow links into DIR too; may be repeated" \
    }

/* The seconds of --timeout, or else `otherwise`. If it is no such number, this says so and gives 0. */
unsigned timeout_of(const command_invocation *invocation, unsigned otherwise);

/* For main: releases all that these calls have stored in the invocation. */
void release_setup(command_invocation *invocation);

#endif
