/* The runtime: where modules are looked for, and the code that has been loaded from there.
 *
 * A process may have any number of runtimes, and they share nothing. Callbacks, listeners and the modules' own
 * hooks run on the calling thread with the runtime locked: they may call all of Sheaf, but must not wait for
 * another thread that uses the same runtime. */
#ifndef SHEAF_RUNTIME_H
#define SHEAF_RUNTIME_H

#include <sheaf/catalog.h>
#include <sheaf/channel.h>
#include <sheaf/link.h>
#include <sheaf/loaded.h>
#include <sheaf/needs.h>

SHEAF_BEGIN_DECLS

typedef enum sheaf_log_level {
    SHEAF_LOG_INFO,   /* a module was loaded or unloaded */
    SHEAF_LOG_WARNING /* something that no call fails for, such as code that stayed mapped */
} sheaf_log_level;

/* `message` is one line, safe for a terminal. */
typedef void sheaf_log_fn(void *context, sheaf_log_level level, const char *message);

/* Asked about each file of code that is about to be loaded, and about all that one plan needs before the first
 * is. Returning false makes its classes `forbidden`, with the error's message as the reason. */
typedef bool sheaf_policy_fn(void *context, const sheaf_module_info *module, sheaf_error **error);

/* Told that a report has holes, before anything is loaded. It may ask the user, install modules, add a folder or
 * prefer a module. Returning true has Sheaf look again, and call again if need be. */
typedef bool sheaf_missing_fn(void *context, sheaf_runtime *runtime, const sheaf_report *report);

/* Every member may be left out. */
typedef struct sheaf_options {
    const sheaf_entry *host; /* SHEAF_THIS_MODULE: the program's own classes, and the modules linked into it */
    const char *app;         /* the name of the application, for its module folders and its journals */
    sheaf_allocator allocator;
    sheaf_limits limits;
    bool no_threads; /* no second thread for large documents, or for reading many modules */
    bool watch;      /* modules may be rebuilt while they run; see sheaf_runtime_watch_fd */

    /* Source packages are compiled on first need, once the policy has allowed them. The flags, such as "-I" with the
     * folder of the application's headers, end in a NULL and must outlast the runtime. */
    bool build_sources;
    const char *const *build_flags;

    sheaf_log_fn *log;
    sheaf_policy_fn *policy;
    sheaf_missing_fn *missing;
    void *context; /* for those three */

    /* Public keys as in packing.h, up to a NULL. With a list, even an empty one, a module's file is `forbidden`
     * unless one of them signed its package, and what is loaded is a sealed copy of the bytes that were checked. */
    const char *const *trusted_signers;

    /* Where histories keep their journals: see journal.h. With an `app` it is $XDG_STATE_HOME/APP/journals. */
    const char *journal_folder;

    /* For links and requirements: see needs.h. Both get `context`. */
    sheaf_locate_fn *locate;
    sheaf_answer_fn *answer;
} sheaf_options;

/* sheaf_runtime_new, given the size of the struct. */
sheaf_runtime *sheaf_runtime_new_sized(const sheaf_options *options, size_t options_size, sheaf_error **error);

/* Makes a runtime, to be released with sheaf_runtime_unref. `options` may be NULL. No module is loaded until one is
 * needed, and without `watch` no folder is read until then. */
static inline sheaf_runtime *sheaf_runtime_new(const sheaf_options *options, sheaf_error **error)
{
    return sheaf_runtime_new_sized(options, sizeof(sheaf_options), error);
}

/* Takes a further reference, and returns the runtime. Each document holds one too. */
sheaf_runtime *sheaf_runtime_ref(sheaf_runtime *runtime);

/* Gives up a reference; takes NULL. The last one unloads the modules and frees the runtime, on the calling thread. */
void sheaf_runtime_unref(sheaf_runtime *runtime);

/* ---- Where modules come from ---- */

/* Adds a folder of modules, which need not exist yet. Folders are searched in the order of their adding, before the
 * application's standard ones. */
bool sheaf_runtime_add_path(sheaf_runtime *runtime, const char *folder, sheaf_error **error);

/* Says whose tables the modules in a folder may import, in the words of sheaf_search_add_path, and adds the folder
 * if it is new. */
bool sheaf_runtime_set_imports(sheaf_runtime *runtime, const char *folder, const char *imports, sheaf_error **error);

/* The standard folder in which the user installs modules; NULL without an `app`. It lasts as long as the runtime. */
const char *sheaf_runtime_user_folder(const sheaf_runtime *runtime);

/* Adds a further kind of module; see sheaf_search_add_kind. */
bool sheaf_runtime_add_kind(sheaf_runtime *runtime, const char *kind, const char *subfolder, const char *extension,
                            sheaf_error **error);

/* Decides conflicts in favour of "Module" or "vendor/Module". With "@1.2.0", that copy is also the first to be tried.
 */
bool sheaf_runtime_prefer(sheaf_runtime *runtime, const char *module, sheaf_error **error);

/* What is installed now. Release it with sheaf_catalog_unref. */
sheaf_catalog *sheaf_runtime_catalog(sheaf_runtime *runtime, sheaf_error **error);

/* ---- Live reload ---- */

/* A descriptor that polls as readable when a module may have changed; then call sheaf_runtime_rescan. It belongs to
 * the runtime, and is -1 without the option `watch`. */
int sheaf_runtime_watch_fd(const sheaf_runtime *runtime);

/* Looks at every module's file again, and tells in `changed`, which may be NULL, whether any came, went or is
 * different. Later loads get the new code; an open document moves to it at its sheaf_doc_refresh. A source module
 * that was edited is compiled anew; if that fails, its old code stays and the `log` hears why. */
bool sheaf_runtime_rescan(sheaf_runtime *runtime, bool *changed, sheaf_error **error);

SHEAF_END_DECLS

#endif
