/* What a runtime asks of its search, beyond the public calls. */
#ifndef CATALOG_SEARCH_H
#define CATALOG_SEARCH_H

#include "catalog/crashes.h"
#include "catalog/description.h"

/* Adds a module that is in memory already: the host, or one that is linked in. Its description keeps the `entry`.
 * The host brings the modules that are linked into it. A fault in the records is an error. */
bool search_add_resident(sheaf_search *search, const sheaf_entry *entry, sheaf_origin origin, sheaf_error **error);

/* The public keys that modules must be signed with, with spaces between. Each description carries them, so that a
 * trial in another process can demand the same signatures. */
bool search_set_signers(sheaf_search *search, const char *keys, sheaf_error **error);

/* The last catalog, counted for the caller; scanned anew if a setting or a search folder has changed, which costs
 * one stat for each folder. A file that was rewritten in place or inside a package shows only to
 * sheaf_search_scan: so scan and plan again when a plan has holes, or a module to load is not description_is_current.
 */
sheaf_catalog *search_current(sheaf_search *search, sheaf_error **error);

/* Sources that a runtime has compiled. A scan reads their declarations from `class_list`. Both paths are absolute. */
typedef struct search_build {
    const char *package, *class_list;
    bool is_bare; /* `package` is a source file or folder, and no source package */
} search_build;

/* Replaces the package's earlier build. Bare sources join the search as `path`, like a file that is added. */
bool search_set_build(sheaf_search *search, const char *path, search_build build, sheaf_error **error);
void search_forget_build(sheaf_search *search, const char *package);
const search_build *search_build_of(const sheaf_search *search, const char *package); /* or NULL */

/* Every folder that the scan read or found absent, packages' plug-ins included, as absolute paths; then NULL. */
const char *catalog_folder(const sheaf_catalog *catalog, size_t index);

/* The folder `name` in Sheaf's part of the user's cache, which is made if need be; or NULL. */
const char *cache_folder_make(memory_arena *arena, const char *name, sheaf_error **error);

/* The same, which need not exist. NULL if the user has no home. */
const char *cache_folder_path(memory_arena *arena, const char *name);

/* Its application's, or else that of the executable which it has been told of. It lasts as long as the search. */
const crash_store *search_crash_store(const sheaf_search *search);
bool search_set_crashing_executable(sheaf_search *search, const char *executable, sheaf_error **error);

/* Where an application keeps what is to outlast a restart. It need not exist. NULL if the user has no home. */
const char *state_folder_of_app(memory_arena *arena, const char *app);

/* Keeps a scan of many new files to the calling thread. */
void search_forbid_threads(sheaf_search *search, bool forbidden);

/* Whether this very file is installed, and nothing else of its name. */
bool catalog_has_only(sheaf_catalog *catalog, const sheaf_module_info *module);

/* The module at a path that was given to sheaf_search_add_file, or that lies in a search folder. */
const sheaf_module_info *catalog_module_at(sheaf_catalog *catalog, const char *path, sheaf_error **error);

#endif
