#include "loader/live/listeners.h"

#include "base/text.h"
#include "loader/crash_mark.h"
#include "loader/live/loaded_module.h"

struct sheaf_listener {
    sheaf_runtime *runtime;
    sheaf_module *module;  /* NULL for the host's */
    sheaf_listen_fn *hear; /* NULL once it has ended */
    void *context;
    char channel[];
};

/* Not while events are being delivered, since a publisher is walking the list. */
static void free_ended(sheaf_runtime *runtime)
{
    assert(runtime_is_locked(runtime));
    if (runtime->publish_depth > 0)
        return;
    size_t kept = 0;
    EACH (listener, runtime->listeners) {
        if ((*listener)->hear)
            runtime->listeners.items[kept++] = *listener;
        else
            memory_free(runtime->allocator, *listener);
    }
    runtime->listeners.count = kept;
}

sheaf_listener *sheaf_listen_for(const sheaf_entry *caller, sheaf_runtime *runtime, const char *channel,
                                 sheaf_listen_fn *hear, void *context, sheaf_error **error)
{
    size_t size = strlen(channel) + 1;
    sheaf_listener *listener = memory_raw(runtime->allocator, 1, sizeof *listener + size);
    if (!listener) {
        fail_memory(error);
        return NULL;
    }
    *listener = (sheaf_listener){.runtime = runtime, .hear = hear, .context = context};
    memcpy(listener->channel, channel, size);
    runtime_lock(runtime);
    if (caller != runtime->options.host)
        listener->module = module_of_entry(runtime, caller);
    bool added = VECTOR_PUSH(runtime->allocator, runtime->listeners, listener);
    runtime_unlock(runtime);
    if (!added) {
        memory_free(runtime->allocator, listener);
        fail_memory(error);
        return NULL;
    }
    return listener;
}

void sheaf_unlisten(sheaf_listener *listener)
{
    if (!listener)
        return;
    sheaf_runtime *runtime = listener->runtime;
    runtime_lock(runtime);
    listener->hear = NULL;
    free_ended(runtime);
    runtime_unlock(runtime);
}

void listeners_end(sheaf_runtime *runtime, const sheaf_module *module)
{
    EACH (listener, runtime->listeners)
        if ((*listener)->module == module)
            (*listener)->hear = NULL;
    free_ended(runtime);
}

static void deliver(const sheaf_listener *listener, const void *event)
{
    if (listener->module)
        module_begin_use(listener->module);
    crash_mark not_the_publishers = {0};
    crash_mark_begin(&not_the_publishers);
    listener->hear(listener->context, event);
    crash_mark_end(&not_the_publishers);
    if (listener->module)
        module_end_use(listener->module);
}

size_t sheaf_publish(sheaf_runtime *runtime, const char *channel, const void *event)
{
    size_t heard = 0;
    runtime_lock(runtime);
    runtime->publish_depth++;
    for (size_t i = 0, count = runtime->listeners.count; i < count; i++) {
        const sheaf_listener *listener = runtime->listeners.items[i];
        if (listener->hear && text_equal(listener->channel, channel)) {
            deliver(listener, event);
            heard++;
        }
    }
    runtime->publish_depth--;
    free_ended(runtime);
    runtime_unlock(runtime);
    return heard;
}

void announce_module(sheaf_module *module, sheaf_module_change change)
{
    static const char *const verbs[] = {
        [SHEAF_MODULE_LOADED] = "loaded", [SHEAF_MODULE_REPLACED] = "replaced", [SHEAF_MODULE_UNLOADING] = "unloading"};
    const sheaf_module_info *info = module->info;
    if (module_is_permanent(module))
        return;
    runtime_log(module->runtime, SHEAF_LOG_INFO, "%s %s %s (%s)", verbs[change], info->name, info->version,
                description_is_resident(info) ? "linked in" : info->path);
    module_begin_use(module);
    sheaf_publish(module->runtime, SHEAF_CHANNEL_MODULES, &(sheaf_module_event){change, module});
    module_end_use(module);
}
