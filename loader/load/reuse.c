/* Which of a plan's modules are loaded already. A loaded module will do if it is the same code and its imports were
 * filled from the very modules that the plan has now; otherwise a second one is loaded beside it. */
#include "loader/load/load.h"

typedef struct wish {
    const load *work;
    const plan_module *planned;
    bool settled; /* every step has its candidate */
} wish;

static bool is_linked_as_planned(const sheaf_module *module, const wish *wanted)
{
    for (size_t i = 0; i < module->info->declaration_count; i++) {
        const plan_module *planned = wanted->planned->links[i].exporter;
        const sheaf_module *actual = module->tables[i].exporter;
        if (!planned || !actual) {
            if (planned || actual)
                return false;
        } else if (wanted->settled || planned->index < wanted->planned->index) {
            if (actual != wanted->work->steps[planned->index].candidate)
                return false;
        } else if (!info_same(actual->info, planned->info)) {
            return false;
        }
    }
    return true;
}

/* There can be no second copy of a resident. */
static bool will_do(const void *value, const void *wanted)
{
    const sheaf_module *module = value;
    return (!module->spent || module_is_permanent(module)) &&
           info_same(module->info, ((const wish *)wanted)->planned->info) &&
           (info_is_resident(module->info) || is_linked_as_planned(module, wanted));
}

static void take(load_step *step, sheaf_module *module)
{
    step->module = module;
    if (module)
        module->uses++;
}

void load_find_live(load *work)
{
    const plan *planned = work->plan;
    EACH (module, planned->modules) {
        load_step *step = &work->steps[(*module)->index];
        if (!step->module)
            take(step, question_pinned(work->asked, (*module)->info));
        step->candidate = step->module ? step->module
                                       : hash_map_find(&work->runtime->instances,
                                                       hash_text(0, description_of((*module)->info)->identity), will_do,
                                                       &(wish){work, *module, false});
    }
    /* In a circle of imports, a module was taken on trust before its exporter was looked at. */
    for (bool dropped = true; dropped;) {
        dropped = false;
        EACH (module, planned->modules) {
            load_step *step = &work->steps[(*module)->index];
            if (!step->module && step->candidate && !will_do(step->candidate, &(wish){work, *module, true})) {
                step->candidate = NULL;
                dropped = true;
            }
        }
    }
    for (load_step *step = work->steps; step < work->steps + planned->modules.count; step++)
        if (!step->module)
            take(step, step->candidate);
    work->load_count = work->runtime->load_count;
}
