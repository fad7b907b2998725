/* Trying a module where it can do the caller no harm: a child process loads it, makes, saves and reopens an object of
 * each class, and unloads it. The child is a program of Sheaf's own, so any thread may ask. It has the user's rights:
 * this finds mistakes, and is no sandbox. */
#ifndef SHEAF_TRIAL_H
#define SHEAF_TRIAL_H

#include <sheaf/catalog.h>

SHEAF_BEGIN_DECLS

enum {
    SHEAF_TRIAL_SECONDS = 10
};

typedef enum sheaf_trial_result {
    SHEAF_TRIAL_PASSED,     /* a class was made, saved and reopened */
    SHEAF_TRIAL_SKIPPED,    /* a part could not be tried outside the application; the next five are faults */
    SHEAF_TRIAL_STAYS,      /* its code does not unload */
    SHEAF_TRIAL_FAILED,     /* a hook refused, or an object could not be saved or reopened */
    SHEAF_TRIAL_UNLOADABLE, /* it is for another machine or damaged, or lacks a library or a symbol */
    SHEAF_TRIAL_CRASHED,    /* or it ended the process */
    SHEAF_TRIAL_HUNG,
    SHEAF_TRIAL_CAUTION /* no fault either: only a thorough trial tells of something that may be meant */
} sheaf_trial_result;

/* "passed", "skipped", "stays", "failed", "unloadable", "crashed", "hung" or "caution"; "" for any other value. */
const char *sheaf_trial_result_name(sheaf_trial_result result);

/* `message` is one line, safe for a terminal, and lasts for the call. */
typedef void sheaf_trial_fn(void *context, sheaf_trial_result result, const char *message);

enum {
    SHEAF_TRIAL_THOROUGH =
        1 << 0 /* also name the bytes that no field declares, and try values other than the defaults */
};

/* Every member may be left out. Lists end in a NULL. */
typedef struct sheaf_trial_options {
    const char *host;             /* an executable whose classes stand in, without their hooks; it is not run */
    const char *const *folders;   /* for its imports and superclasses; without any, no other module is loaded */
    const char *const *preferred; /* see sheaf_search_prefer */
    double seconds;               /* SHEAF_TRIAL_SECONDS unless told */
    uint64_t flags;               /* SHEAF_TRIAL_THOROUGH, or 0 */
} sheaf_trial_options;

/* sheaf_trial_run, given the size of the struct. */
bool sheaf_trial_run_sized(const sheaf_module_info *module, const sheaf_trial_options *options, size_t options_size,
                           sheaf_trial_fn *tell, void *context, sheaf_error **error);

/* Tries a module, and then calls `tell` on this thread for each result in turn. It fails only if no trial could be
 * made. A source package is compiled for it. `options` may be NULL. */
static inline bool sheaf_trial_run(const sheaf_module_info *module, const sheaf_trial_options *options,
                                   sheaf_trial_fn *tell, void *context, sheaf_error **error)
{
    return sheaf_trial_run_sized(module, options, sizeof *options, tell, context, error);
}

/* For sheaf_options.policy, or to be called from it: refuses a module that crashes or hangs in a trial, in which the
 * host's classes and tables stand in. Other faults are left for the loader to report. The verdict is cached until the
 * module, its libraries or the host change. The runtime then also remembers crashes, as one with an `app` does, for
 * which it sets signal handlers. `context` is not used. */
bool sheaf_trial_policy(void *context, const sheaf_module_info *module, sheaf_error **error);

/* Forgets all that is held against this module, or for it: its crashes in every application and document, and the
 * verdicts of its trials. */
bool sheaf_trial_forget(const sheaf_module_info *module, sheaf_error **error);

/* For when the user says to try again: forgets this application's crashes in "Module" or "vendor/Module", or with NULL
 * in all modules, and the verdicts of their trials. An open document gets its classes at its sheaf_doc_refresh. */
bool sheaf_runtime_retry(sheaf_runtime *runtime, const char *module, sheaf_error **error);

/* ---- Opening documents without the application ---- */

/* For sheaf_options.host: an executable's classes and fields, without its hooks, protocols or tables. It is not run.
 * Its migrate hooks refuse. If it has std:: members so do the modules', and their did_open and will_save do not run. */
sheaf_entry *sheaf_stand_in_read(const char *executable, sheaf_error **error);

/* Not before the runtime is gone. Takes NULL. */
void sheaf_stand_in_free(sheaf_entry *stand_in);

enum {
    SHEAF_STAND_IN_ITEMS_ONLY = 1 /* the caller sees to the defaults of objects; only those of lists' items count */
};

/* Compares one file as opened with no host and SHEAF_OPEN_NO_MODULES, and with a stand-in. It fails if one of the
 * application's init hooks or constructors might have given a default. */
bool sheaf_stand_in_suffices(const sheaf_doc *stored, const sheaf_doc *opened, unsigned flags, sheaf_error **error);

SHEAF_END_DECLS

#endif
