#include "loader/live/module_hooks.h"

#include "loader/crash_mark.h"
#include "loader/live/loaded_module.h"

/* The arguments and results of a call that passes through a guard. */
typedef struct guarded_call {
    sheaf_module *module;
    module_hook_fn *hook; /* for call_hook */
    int argc, status;     /* for call_run */
    char **argv;
    sheaf_error *error; /* the caller's to free, after a failure */
} guarded_call;

static bool call_hook(void *context)
{
    guarded_call *call = context;
    return call->hook(call->module, &call->error);
}

static bool call_will_unload(void *context)
{
    guarded_call *call = context;
    call->module->record.will_unload(call->module);
    return true;
}

static bool call_run(void *context)
{
    guarded_call *call = context;
    call->status = call->module->record.run(call->module, call->argc, call->argv);
    return true;
}

static bool run_guarded(bool (*function)(void *), guarded_call *call)
{
    sheaf_guard_fn *guard = call->module->record.guard;
    bool ok;
    if (guard)
        ok = guard(function, call, &call->error);
    else
        ok = function(call);
    if (!ok)
        return fail(&call->error, SHEAF_ERROR_HOOK, "it gave no reason");
    sheaf_error_free(call->error);
    return true;
}

static bool run_marked(bool (*function)(void *), guarded_call *call, const char *hook_name)
{
    crash_mark mark = {.module = call->module, .hook = hook_name};
    crash_mark_begin(&mark);
    bool ok = run_guarded(function, call);
    crash_mark_end(&mark);
    return ok;
}

bool module_call_hook(sheaf_module *module, module_hook_fn *hook, const char *hook_name, sheaf_error **error)
{
    assert(runtime_is_locked(module->runtime) && module->uses > 0);
    if (!hook)
        return true;
    guarded_call call = {.module = module, .hook = hook};
    if (!run_marked(call_hook, &call, hook_name))
        return fail_because(error, call.error, "its %s hook refused", hook_name);
    return true;
}

void module_stop(sheaf_module *module)
{
    assert(runtime_is_locked(module->runtime));
    if (!module->started)
        return;
    module->started = false;
    if (!module->record.will_unload)
        return;
    guarded_call call = {.module = module};
    if (!run_marked(call_will_unload, &call, "will_unload")) {
        runtime_log(module->runtime, SHEAF_LOG_WARNING, "the will_unload hook of %s failed: %s", module->info->name,
                    sheaf_error_message(call.error));
        sheaf_error_free(call.error);
    }
}

bool sheaf_module_run(sheaf_module *module, int argc, char **argv, int *status, sheaf_error **error)
{
    if (!module->record.run)
        return fail(error, SHEAF_ERROR_NOT_FOUND, "%s cannot be run: its SHEAF_MODULE has no .run", module->info->name);
    guarded_call call = {.module = module, .argc = argc, .argv = argv};
    if (!run_guarded(call_run, &call))
        return fail_because(error, call.error, "%s failed", module->info->name);
    *status = call.status;
    return true;
}
