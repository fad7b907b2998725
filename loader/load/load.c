/* Carrying out a plan. A module and those of its imports that are not loaded yet make a group, which loads as a
 * whole or not at all: all are mapped, then all hear will_load, then all are linked, then all hear did_load. */
#include "loader/load/load.h"

#include "loader/crash_mark.h"
#include "loader/live/listeners.h"
#include "loader/live/live_class.h"
#include "loader/live/loaded_module.h"
#include "loader/live/module_hooks.h"
#include "loader/load/image_pages.h"
#include "loader/load/linking.h"
#include "loader/load/load_failure.h"
#include "loader/load/reuse.h"
#include "loader/load/unload.h"
#include "loader/trust/trust.h"

#include <stdlib.h>

bool load_begin(module_load *load, sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error)
{
    *load = (module_load){.runtime = runtime, .goal = goal, .plan = goal_plan(runtime, goal, error)};
    if (!load->plan)
        return false;
    size_t count = load->plan->modules.count;
    load->steps = memory_new(runtime->allocator, count, sizeof *load->steps);
    if (!load->steps || !VECTOR_RESERVE(runtime->allocator, load->group, count)) {
        memory_free(runtime->allocator, load->steps);
        plan_free(load->plan);
        fail_memory(error);
        return false;
    }
    load_reuse_modules(load);
    return true;
}

void load_end(module_load *load, bool succeeded)
{
    assert(runtime_is_locked(load->runtime));
    for (load_step *step = load->steps; step < load->steps + load->plan->modules.count; step++) {
        if (step->module && step->is_new && !succeeded)
            module_retire(step->module);
        if (step->module)
            module_end_use(step->module);
        sheaf_error_free(step->failure);
    }
    page_stock_clear(&load->runtime->page_stock);
    memory_free(load->runtime->allocator, load->group.items);
    memory_free(load->runtime->allocator, load->steps);
    plan_free(load->plan);
}

/* ---- The group ---- */

static void join_group(module_load *load, const plan_module *planned)
{
    if (!planned || step_of(load, planned)->module || step_of(load, planned)->in_group)
        return;
    step_of(load, planned)->in_group = true;
    assert(load->group.count < load->group.capacity);
    load->group.items[load->group.count++] = planned;
}

static int by_plan_order(const void *a, const void *b)
{
    size_t first = (*(const plan_module *const *)a)->index;
    size_t second = (*(const plan_module *const *)b)->index;
    return (first > second) - (first < second);
}

/* Makes the group of a module: it and all that it imports, directly or not, but for those that are loaded. */
static void gather_group(module_load *load, const plan_module *planned)
{
    if (load->load_count != load->runtime->load_count)
        load_reuse_modules(load); /* a hook has loaded something */
    load->group.count = 0;
    join_group(load, planned);
    for (size_t i = 0; i < load->group.count; i++)
        for (size_t j = 0; j < load->group.items[i]->info->declaration_count; j++)
            join_group(load, load->group.items[i]->links[j].exporter);
    EACH (member, load->group)
        step_of(load, *member)->in_group = false;
    qsort(load->group.items, load->group.count, sizeof *load->group.items, by_plan_order);
}

/* On failure it leaves the cause in the step. */
typedef bool stage_fn(module_load *load, const plan_module *planned, load_step *step);

static void set_failed(module_load *load, const plan_module *planned, sheaf_status status)
{
    load_step *step = step_of(load, planned);
    sheaf_code code = sheaf_error_code(step->failure);
    if (step->status == SHEAF_STATUS_OK)
        step->status = code == SHEAF_ERROR_UNTRUSTED ? SHEAF_STATUS_FORBIDDEN : status;
    load->failed_module = code == SHEAF_ERROR_MEMORY ? NULL : planned;
}

/* Takes each member of the group through one stage, up to the first that fails. */
static bool run_stage(module_load *load, stage_fn *stage, sheaf_status status_on_failure)
{
    assert(runtime_is_locked(load->runtime));
    EACH (member, load->group) {
        load_step *step = step_of(load, *member);
        bool ok = !step->failure; /* one that failed for an earlier class is not tried again */
        if (ok)
            ok = stage(load, *member, step);
        if (!ok) {
            set_failed(load, *member, status_on_failure);
            return false;
        }
    }
    return true;
}

/* ---- Its stages ---- */

static bool ask_policy(sheaf_runtime *runtime, const sheaf_module_info *info, sheaf_error **error)
{
    const sheaf_options *options = &runtime->options;
    if (!options->policy)
        return true;
    sheaf_error *reason = NULL;
    crash_mark hosts_own = {.asking = runtime};
    crash_mark_begin(&hosts_own);
    bool is_allowed = options->policy(options->context, info, &reason);
    crash_mark_end(&hosts_own);
    if (is_allowed) {
        sheaf_error_free(reason);
        return true;
    }
    if (reason)
        return fail_with(error, reason);
    return fail(error, SHEAF_ERROR_UNRESOLVED, "the application does not allow it");
}

static bool check_allowed(module_load *load, const plan_module *planned, load_step *step)
{
    const sheaf_runtime *runtime = load->runtime;
    if (runtime->is_closing && description_of(planned->info)->entry != builtin_entry())
        return fail(&step->failure, SHEAF_ERROR_USAGE, "the runtime is being freed");
    if (step->allowed || description_is_resident(planned->info))
        return true;
    if (runtime->signers.keys &&
        !trust_module(&runtime->signers, runtime->allocator, planned->info, &step->signed_sum, &step->failure))
        return false;
    step->allowed = ask_policy(load->runtime, planned->info, &step->failure);
    return step->allowed;
}

static bool map_code(module_load *load, const plan_module *planned, load_step *step)
{
    assert(step->allowed || description_is_resident(planned->info));
    const checksum *signed_sum = load->runtime->signers.keys ? &step->signed_sum : NULL;
    step->module = module_new(load->runtime, planned, signed_sum, &step->failure);
    if (!step->module)
        return false;
    module_begin_use(step->module);
    step->is_new = true;
    load->load_count++;
    return true;
}

static bool set_exporters(module_load *load, const plan_module *planned, load_step *step)
{
    for (size_t i = 0; i < planned->info->declaration_count; i++)
        if (planned->links[i].exporter)
            step->module->table_links[i].exporter = step_of(load, planned->links[i].exporter)->module;
    if (!scope_follow_moves(step->module, planned))
        return fail_memory(&step->failure);
    return true;
}

static bool call_will_load(module_load *load, const plan_module *planned, load_step *step)
{
    (void)load, (void)planned;
    return module_call_hook(step->module, step->module->record.will_load, "will_load", &step->failure);
}

static bool fill_imports(module_load *load, const plan_module *planned, load_step *step)
{
    (void)load, (void)planned;
    return module_link(step->module, &step->failure);
}

/* If the same code was loaded already, it is linked to exporters that are no longer the ones chosen. */
static void replace_if_same_code(void *successor, sheaf_module *module)
{
    if (module != successor && description_same(module->info, sheaf_module_description(successor)))
        module_replace(module);
}

static bool call_did_load(module_load *load, const plan_module *planned, load_step *step)
{
    (void)planned;
    step->module->started = module_call_hook(step->module, step->module->record.did_load, "did_load", &step->failure);
    if (!step->module->started)
        return false;
    announce_module(step->module, SHEAF_MODULE_LOADED);
    sheaf_runtime_each_module(load->runtime, replace_if_same_code, step->module);
    return true;
}

/* Unloads a group that failed. The members that were not at fault may be loaded again, for another class. */
static void unwind_group(module_load *load)
{
    EACH (member, load->group) {
        load_step *step = step_of(load, *member);
        if (step->module) {
            step->module->unusable = true;
            module_retire(step->module);
            module_end_use(step->module);
            step->module = NULL;
        }
    }
    bind_cache_clear(&load->runtime->bind_cache);
    unload_retired(load->runtime);
}

static bool permit_module(module_load *load, const plan_module *planned)
{
    gather_group(load, planned);
    return run_stage(load, check_allowed, SHEAF_STATUS_FORBIDDEN);
}

static bool load_group(module_load *load)
{
    static const struct {
        stage_fn *run;
        sheaf_status status_on_failure;
    } stages[] = {
        {map_code, SHEAF_STATUS_UNLOADABLE},   {set_exporters, SHEAF_STATUS_UNLOADABLE},
        {call_will_load, SHEAF_STATUS_FAILED}, {fill_imports, SHEAF_STATUS_UNLOADABLE},
        {call_did_load, SHEAF_STATUS_FAILED},
    };
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (!run_stage(load, stages[i].run, stages[i].status_on_failure))
            return false;
    return true;
}

/* ---- Modules and classes ---- */

static sheaf_module *load_module(module_load *load, const plan_module *planned)
{
    if (!permit_module(load, planned))
        return NULL;
    gather_group(load, planned); /* again, since the policy may have loaded some */
    if (!load_group(load))
        unwind_group(load);
    return step_of(load, planned)->module;
}

bool load_permit(module_load *load, const plan_class *planned)
{
    for (; planned; planned = planned->super)
        if (!permit_module(load, planned->module))
            return false;
    return true;
}

sheaf_class *load_class(module_load *load, const plan_class *planned)
{
    const plan_class *ancestry[SHAPE_MAX_LEVELS];
    size_t count = 0;
    for (const plan_class *level = planned; level; level = level->super) {
        assert(count < SHAPE_MAX_LEVELS);
        ancestry[count++] = level;
    }
    sheaf_class *cls = NULL;
    while (count-- > 0) {
        sheaf_module *module = load_module(load, ancestry[count]->module);
        if (!module)
            return NULL;
        load->failed_module = NULL; /* what follows can only lack memory */
        cls = class_realize(module, ancestry[count], cls);
        if (!cls)
            return NULL;
    }
    return cls;
}

sheaf_class *goal_load_class(sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error)
{
    module_load load;
    if (!load_begin(&load, runtime, goal, error))
        return NULL;
    sheaf_class *cls = NULL;
    if (load_permit(&load, load.plan->wanted_class))
        cls = load_class(&load, load.plan->wanted_class);
    if (!cls)
        fail_load_of_class(&load, error);
    load_end(&load, cls != NULL);
    return cls;
}

sheaf_module *goal_load_module(sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error)
{
    module_load load;
    if (!load_begin(&load, runtime, goal, error))
        return NULL;
    sheaf_module *module = load_module(&load, load.plan->wanted_module);
    if (!module)
        fail_load(&load, error);
    load_end(&load, module != NULL);
    return module;
}
