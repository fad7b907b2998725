/* Starting a trial, and making sense of how it ended. */
#ifndef LOADER_TRIAL_TRIAL_RUN_H
#define LOADER_TRIAL_TRIAL_RUN_H

#include "base/buffer.h"

#include <sheaf/trial.h>

/* The description of the shared object that a trial of `module` would load, to be released with
 * sheaf_module_info_unref. */
const sheaf_module_info *trial_code(const sheaf_module_info *module, sheaf_error **error);

/* What a trial's results rest on. */
typedef struct trial_grounds {
    buffer files;      /* the code that was in the process, listed as in catalog/crashes.h */
    bool may_not_last; /* the list may be incomplete or out of date, or the trial's end unclear */
} trial_grounds;

/* sheaf_trial_run, which also fills `grounds`, whose buffer is ready. */
bool trial_run_with_grounds(const sheaf_module_info *module, const sheaf_trial_options *options, sheaf_trial_fn *tell,
                            void *context, trial_grounds *grounds, sheaf_error **error);

#endif
