/* The libraries and symbols that a module finds in the application. That is this process; or for a tool, an executable
 * that is not run; or where the application is presumed, Sheaf's library alone. */
#ifndef CATALOG_LIBRARIES_HOST_LIBRARIES_H
#define CATALOG_LIBRARIES_HOST_LIBRARIES_H

#include "catalog/libraries/linker_trace.h"
#include "catalog/scan/catalog.h"

/* Fill in the first four. */
typedef struct host_libraries {
    memory_arena *arena;
    sheaf_catalog *catalog;
    bool is_this_process;
    const char *executable; /* of another; NULL if that is presumed */

    const char *library_path; /* as LD_LIBRARY_PATH was when it began; NULL until it is needed */
    const char *lent_folders; /* its RPATH, likewise */
    bool is_listed;           /* so `listed` is filled */
    library_list listed;      /* those of another process */
} host_libraries;

/* Whether it can be seen at once that the file needs nothing that is not loaded. */
bool host_has_all(host_libraries *host, const dynamic_section *section);

/* linker_trace_file, with the folders that the application has searched for libraries. A tool's catalog keeps the
 * answer. A runtime's does not, since it lasts for as long as no module changes. */
const linker_trace *host_trace(host_libraries *host, const char *path, const dynamic_section *section,
                               bool with_symbols);

/* What host_trace said at an earlier start of this application, if that still counts; or NULL. See stored_trace.h. */
const linker_trace *host_recall_trace(host_libraries *host, const char *path, const dynamic_section *section);
void host_store_trace(host_libraries *host, const char *path, const dynamic_section *section,
                      const linker_trace *trace);

/* The file that it has under that name; NULL if none. */
const char *host_library(host_libraries *host, const char *name);

/* Takes out of the list what the application defines, for a module that needs these libraries. */
void host_strike_defined(host_libraries *host, const library_list *needed, symbol_list *symbols);

/* What to add to the words for a lack, where the application may have more than a tool can see; or "". */
const char *host_reservation(host_libraries *host);

/* Whether a library's name is that of Sheaf's own, of which every application has one. */
bool library_is_sheaf(const char *name);

#endif
