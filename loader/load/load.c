/* Carrying out a plan. A module and those of its imports that are not loaded yet make a group, which loads as a
 * whole or not at all: all are mapped, then all hear will_load, then all are linked, then all hear did_load. */
#include "loader/load/load.h"

#include "catalog/report.h"
#include "loader/trust/trust.h"

#include <stdlib.h>

bool load_begin(load *work, sheaf_runtime *runtime, const question *asked, plan *planned, sheaf_error **error)
{
    *work = (load){.runtime = runtime, .asked = asked, .plan = planned};
    work->steps = memory_new(runtime->allocator, planned->modules.count, sizeof *work->steps);
    if (!work->steps || !VECTOR_RESERVE(runtime->allocator, work->group, planned->modules.count)) {
        memory_free(runtime->allocator, work->steps);
        plan_free(planned);
        return fail_memory(error);
    }
    load_find_live(work);
    return true;
}

void load_end(load *work, bool unwind)
{
    for (load_step *step = work->steps; step < work->steps + work->plan->modules.count; step++) {
        if (step->module && step->fresh && unwind)
            module_retire(step->module);
        if (step->module)
            module_end_use(step->module);
        sheaf_error_free(step->fault);
    }
    memory_free(work->runtime->allocator, work->group.items);
    memory_free(work->runtime->allocator, work->steps);
    plan_free(work->plan);
}

static load_step *step_of(const load *work, const plan_module *planned)
{
    return &work->steps[planned->index];
}

/* ---- The group ---- */

static void join_group(load *work, const plan_module *planned)
{
    if (!planned || step_of(work, planned)->module || step_of(work, planned)->gathered)
        return;
    step_of(work, planned)->gathered = true;
    work->group.items[work->group.count++] = planned;
}

static int by_plan_order(const void *a, const void *b)
{
    size_t first = (*(const plan_module *const *)a)->index;
    size_t second = (*(const plan_module *const *)b)->index;
    return (first > second) - (first < second);
}

static void gather(load *work, const plan_module *planned)
{
    if (work->load_count != work->runtime->load_count)
        load_find_live(work); /* a hook has loaded something */
    work->group.count = 0;
    join_group(work, planned);
    for (size_t i = 0; i < work->group.count; i++)
        for (size_t j = 0; j < work->group.items[i]->info->declaration_count; j++)
            join_group(work, work->group.items[i]->links[j].exporter);
    EACH (member, work->group)
        step_of(work, *member)->gathered = false;
    qsort(work->group.items, work->group.count, sizeof *work->group.items, by_plan_order);
}

typedef bool stage_fn(load *work, const plan_module *planned, load_step *step);

static bool run_stage(load *work, stage_fn *stage, sheaf_status failure)
{
    EACH (member, work->group) {
        load_step *step = step_of(work, *member);
        if (!step->fault && stage(work, *member, step))
            continue;
        if (step->status == SHEAF_STATUS_OK)
            step->status = sheaf_error_code(step->fault) == SHEAF_ERROR_UNTRUSTED ? SHEAF_STATUS_FORBIDDEN : failure;
        work->culprit = sheaf_error_code(step->fault) == SHEAF_ERROR_MEMORY ? NULL : *member;
        return false;
    }
    return true;
}

/* ---- Its stages ---- */

static bool ask_policy(load *work, const plan_module *planned, load_step *step)
{
    const sheaf_options *options = &work->runtime->options;
    if (work->runtime->closing && description_of(planned->info)->entry != builtin_entry())
        return fail(&step->fault, SHEAF_ERROR_USAGE, "the runtime is being freed");
    if (step->allowed || info_is_resident(planned->info))
        return true;
    const keyring *signers = &work->runtime->signers;
    if (signers->keys &&
        !trust_module(signers, work->runtime->allocator, planned->info, &step->signed_sum, &step->fault))
        return false;
    sheaf_error *reason = NULL;
    step->allowed = !options->policy || options->policy(options->context, planned->info, &reason);
    if (step->allowed)
        sheaf_error_free(reason);
    else if (reason)
        fail_with(&step->fault, reason);
    return step->allowed || fail(&step->fault, SHEAF_ERROR_UNRESOLVED, "the application does not allow it");
}

static bool map(load *work, const plan_module *planned, load_step *step)
{
    const checksum *signed_sum = work->runtime->signers.keys ? &step->signed_sum : NULL;
    step->module = module_new(work->runtime, planned->info, signed_sum, &step->fault);
    if (!step->module)
        return false;
    step->module->uses++;
    step->fresh = true;
    work->load_count++;
    return true;
}

static bool connect(load *work, const plan_module *planned, load_step *step)
{
    for (size_t i = 0; i < planned->info->declaration_count; i++)
        if (planned->links[i].exporter)
            step->module->tables[i].exporter = step_of(work, planned->links[i].exporter)->module;
    return scope_follow_moves(step->module, planned) || fail_memory(&step->fault);
}

static bool will_load(load *work, const plan_module *planned, load_step *step)
{
    (void)work, (void)planned;
    return module_call(step->module, step->module->record.will_load, "will_load", &step->fault);
}

static bool fill_imports(load *work, const plan_module *planned, load_step *step)
{
    (void)work, (void)planned;
    return module_link(step->module, &step->fault);
}

/* The same code, linked to exporters that are no longer the ones chosen. */
static void retire_twin(void *successor, sheaf_module *module)
{
    if (module != successor && info_same(module->info, sheaf_module_description(successor)))
        module_replace(module);
}

static bool did_load(load *work, const plan_module *planned, load_step *step)
{
    (void)planned;
    step->module->started = module_call(step->module, step->module->record.did_load, "did_load", &step->fault);
    if (!step->module->started)
        return false;
    announce(step->module, SHEAF_MODULE_LOADED);
    sheaf_runtime_each_module(work->runtime, retire_twin, step->module);
    return true;
}

/* Those that were not at fault may be loaded again, for another class. */
static void unwind_group(load *work)
{
    EACH (member, work->group) {
        load_step *step = step_of(work, *member);
        if (step->module) {
            step->module->spent = true;
            module_retire(step->module);
            module_end_use(step->module);
            step->module = NULL;
        }
    }
    bind_cache_clear(&work->runtime->bindings);
    unload_retired(work->runtime);
}

static bool permit_module(load *work, const plan_module *planned)
{
    gather(work, planned);
    return run_stage(work, ask_policy, SHEAF_STATUS_FORBIDDEN);
}

bool load_permit(load *work, const plan_class *planned)
{
    while (planned && permit_module(work, planned->module))
        planned = planned->super;
    return !planned;
}

sheaf_module *load_module(load *work, const plan_module *planned)
{
    if (!permit_module(work, planned))
        return NULL;
    gather(work, planned); /* the policy may have loaded some */
    if (!run_stage(work, map, SHEAF_STATUS_UNLOADABLE) || !run_stage(work, connect, SHEAF_STATUS_UNLOADABLE) ||
        !run_stage(work, will_load, SHEAF_STATUS_FAILED) || !run_stage(work, fill_imports, SHEAF_STATUS_UNLOADABLE) ||
        !run_stage(work, did_load, SHEAF_STATUS_FAILED))
        unwind_group(work);
    return step_of(work, planned)->module;
}

sheaf_class *load_class(load *work, const plan_class *planned)
{
    const plan_class *ancestry[SHAPE_MAX_LEVELS];
    size_t count = 0;
    for (const plan_class *level = planned; level; level = level->super)
        ancestry[count++] = level;
    sheaf_class *cls = NULL;
    while (count-- > 0) {
        sheaf_module *module = load_module(work, ancestry[count]->module);
        if (!module)
            return NULL;
        work->culprit = NULL;
        if (!(cls = class_realize(module, ancestry[count], cls)))
            return NULL;
    }
    return cls;
}

/* ---- Telling of a failure ---- */

bool load_explain(const load *work, sheaf_error **error)
{
    const plan_module *culprit = work->culprit;
    if (!culprit)
        return fail_memory(error);
    const load_step *step = step_of(work, culprit);
    buffer chain = {.allocator = work->runtime->allocator};
    size_t links = 0;
    for (const plan_module *at = culprit; at->needed_by && links < work->plan->modules.count; at = at->needed_by)
        buffer_printf(&chain, "%s %s needs %s from %s", links++ ? ", and" : ";", at->needed_by->info->name,
                      at->needed_for, at->info->name);
    const sheaf_module_info *info = culprit->info;
    sheaf_code code = step->status == SHEAF_STATUS_FAILED ? SHEAF_ERROR_HOOK : SHEAF_ERROR_UNRESOLVED;
    if (chain.failed)
        fail_memory(error);
    else
        fail(error, code, "%s %s (%s) was found, but %s: %s%s", info->name, info->version,
             info_is_resident(info) ? "linked in" : info->path,
             step->status == SHEAF_STATUS_FORBIDDEN ? "may not load" : "cannot load", sheaf_error_message(step->fault),
             buffer_text(&chain));
    buffer_free(&chain);
    return false;
}

bool load_report(const load *work, sheaf_report *report, size_t index, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    load_explain(work, &cause);
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        return fail_with(error, cause);
    report_set(report, index, step_of(work, work->culprit)->status, "%s", sheaf_error_message(cause));
    sheaf_error_free(cause);
    return true;
}
