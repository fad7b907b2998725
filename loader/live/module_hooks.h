/* Calling a module's own functions, inside the guard that its language supplies: an exception becomes an error. */
#ifndef LOADER_LIVE_MODULE_HOOKS_H
#define LOADER_LIVE_MODULE_HOOKS_H

#include <sheaf/runtime.h>

typedef bool module_hook_fn(sheaf_module *module, sheaf_error **error);

/* Runs will_load or did_load. `hook` may be NULL. */
bool module_call_hook(sheaf_module *module, module_hook_fn *hook, const char *hook_name, sheaf_error **error);

/* Runs will_unload, if the module has started. */
void module_stop(sheaf_module *module);

#endif
