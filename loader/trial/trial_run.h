/* Starting a trial, and making sense of how it ended. */
#ifndef LOADER_TRIAL_TRIAL_RUN_H
#define LOADER_TRIAL_TRIAL_RUN_H

#include <sheaf/trial.h>

/* The description of the shared object that a trial of `module` would load, to be released with
 * sheaf_module_info_unref. */
const sheaf_module_info *trial_code(const sheaf_module_info *module, sheaf_error **error);

#endif
