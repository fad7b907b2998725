/* Named channels, on which modules and the host tell of events to listeners that they do not know. */
#ifndef SHEAF_CHANNEL_H
#define SHEAF_CHANNEL_H

#include <sheaf/declare.h>

SHEAF_BEGIN_DECLS

typedef struct sheaf_listener sheaf_listener;

/* Runs on the publisher's thread, with the runtime locked. `event` is whatever the channel's users have agreed
 * on, and lasts for the call. */
typedef void sheaf_listen_fn(void *context, const void *event);

/* sheaf_listen, for the module whose entry is `caller`. */
sheaf_listener *sheaf_listen_for(const sheaf_entry *caller, sheaf_runtime *runtime, const char *channel,
                                 sheaf_listen_fn *hear, void *context, sheaf_error **error);

/* Has `hear` called for each event on a channel, whose name is copied. The listener belongs to the runtime, and lasts
 * until sheaf_unlisten, or until the calling module is unloaded or the runtime freed. */
static inline sheaf_listener *sheaf_listen(sheaf_runtime *runtime, const char *channel, sheaf_listen_fn *hear,
                                           void *context, sheaf_error **error)
{
    return sheaf_listen_for(SHEAF_THIS_MODULE, runtime, channel, hear, context, error);
}

/* Ends and frees a listener; takes NULL. Once it returns, the listener is not running on another thread and is never
 * called again. */
void sheaf_unlisten(sheaf_listener *listener);

/* Calls the channel's listeners, oldest first, and returns how many they were. One that is added meanwhile
 * hears the next event. */
size_t sheaf_publish(sheaf_runtime *runtime, const char *channel, const void *event);

/* ---- The runtime's own channel, whose events are sheaf_module_event ---- */

#define SHEAF_CHANNEL_MODULES "sheaf.modules"

typedef enum sheaf_module_change {
    SHEAF_MODULE_LOADED,   /* its did_load hook has succeeded */
    SHEAF_MODULE_REPLACED, /* it, or what it builds on, has changed on disk; it goes with its last user */
    SHEAF_MODULE_UNLOADING /* its will_unload hook is next */
} sheaf_module_change;

typedef struct sheaf_module_event {
    sheaf_module_change change;
    sheaf_module *module;
} sheaf_module_event;

SHEAF_END_DECLS

#endif
