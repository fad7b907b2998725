/* Channels and their listeners. Listeners are called under the runtime's lock, which is what makes ending one, or
 * unloading its module, safe. */
#ifndef LOADER_LIVE_LISTENERS_H
#define LOADER_LIVE_LISTENERS_H

#include <sheaf/runtime.h>

/* Tells the log and SHEAF_CHANNEL_MODULES, unless the module is permanent. */
void announce_module(sheaf_module *module, sheaf_module_change change);

/* Ends a module's listeners; or with NULL, the host's. */
void listeners_end(sheaf_runtime *runtime, const sheaf_module *module);

#endif
