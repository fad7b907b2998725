/* Calling a module's own entries, inside the guard that its language supplies. */
#include "loader/live/module.h"

typedef struct call {
    sheaf_module *module;
    module_hook_fn *hook;
    sheaf_error *error;
    int argc, status;
    char **argv;
} call;

static bool call_hook(void *context)
{
    call *made = context;
    return made->hook(made->module, &made->error);
}

static bool call_will_unload(void *context)
{
    call *made = context;
    made->module->record.will_unload(made->module);
    return true;
}

static bool call_run(void *context)
{
    call *made = context;
    made->status = made->module->record.run(made->module, made->argc, made->argv);
    return true;
}

static bool guarded(bool (*function)(void *), call *made)
{
    sheaf_guard_fn *guard = made->module->record.guard;
    if (!(guard ? guard(function, made, &made->error) : function(made)))
        return fail(&made->error, SHEAF_ERROR_HOOK, "it gave no reason");
    sheaf_error_free(made->error);
    return true;
}

bool module_call(sheaf_module *module, module_hook_fn *hook, const char *hook_name, sheaf_error **error)
{
    call made = {.module = module, .hook = hook};
    return !hook || guarded(call_hook, &made) || fail_because(error, made.error, "its %s hook refused", hook_name);
}

void module_stop(sheaf_module *module)
{
    if (!module->started)
        return;
    module->started = false;
    call made = {.module = module};
    if (module->record.will_unload && !guarded(call_will_unload, &made)) {
        runtime_log(module->runtime, SHEAF_LOG_WARNING, "the will_unload hook of %s failed: %s", module->info->name,
                    sheaf_error_message(made.error));
        sheaf_error_free(made.error);
    }
}

bool sheaf_module_run(sheaf_module *module, int argc, char **argv, int *status, sheaf_error **error)
{
    if (!module->record.run)
        return fail(error, SHEAF_ERROR_NOT_FOUND, "%s cannot be run: its SHEAF_MODULE has no .run", module->info->name);
    call made = {.module = module, .argc = argc, .argv = argv};
    if (!guarded(call_run, &made))
        return fail_because(error, made.error, "%s failed", module->info->name);
    *status = made.status;
    return true;
}
