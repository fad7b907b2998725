#include "loader/load/reuse.h"

#include "loader/live/loaded_module.h"

typedef struct reuse_search {
    const module_load *load;
    const plan_module *planned;
    size_t candidates_known; /* the steps before this index have their candidates */
} reuse_search;

static bool is_planned_exporter(const reuse_search *search, const plan_module *planned, const sheaf_module *actual)
{
    if (!planned || !actual)
        return !planned && !actual;
    if (planned->index < search->candidates_known)
        return actual == step_of(search->load, planned)->candidate;
    return description_same(actual->info, planned->info); /* in a circle of imports; see drop_wrong_candidates */
}

static bool is_linked_as_planned(const sheaf_module *module, const reuse_search *search)
{
    for (size_t i = 0; i < module->info->declaration_count; i++)
        if (!is_planned_exporter(search, search->planned->links[i].exporter, module->table_links[i].exporter))
            return false;
    return true;
}

static bool is_reusable(const void *value, const void *wanted)
{
    const sheaf_module *module = value;
    const reuse_search *search = wanted;
    if (module->unusable && !module_is_permanent(module))
        return false;
    if (!description_same(module->info, search->planned->info))
        return false;
    /* There can be no second copy of a resident, however it is linked. */
    return description_is_resident(module->info) || is_linked_as_planned(module, search);
}

static void use_module(load_step *step, sheaf_module *module)
{
    step->module = module;
    if (module)
        module_begin_use(module);
}

static void find_candidate(module_load *load, const plan_module *planned)
{
    load_step *step = step_of(load, planned);
    if (!step->module)
        use_module(step, goal_find_pinned(load->goal, planned->info));
    if (step->module) {
        step->candidate = step->module;
        return;
    }
    uint64_t hash = hash_text(0, description_of(planned->info)->identity);
    reuse_search search = {.load = load, .planned = planned, .candidates_known = planned->index};
    step->candidate = hash_map_find(&load->runtime->modules_by_identity, hash, is_reusable, &search);
}

/* In a circle of imports, a candidate was chosen before its exporter's was known, so all are checked again. Tells
 * whether any was dropped, which may in turn rule out its importers. */
static bool drop_wrong_candidates(module_load *load)
{
    bool dropped_any = false;
    EACH (planned, load->plan->modules) {
        load_step *step = step_of(load, *planned);
        reuse_search search = {.load = load, .planned = *planned, .candidates_known = load->plan->modules.count};
        if (!step->module && step->candidate && !is_reusable(step->candidate, &search)) {
            step->candidate = NULL;
            dropped_any = true;
        }
    }
    return dropped_any;
}

void load_reuse_modules(module_load *load)
{
    assert(runtime_is_locked(load->runtime));
    EACH (planned, load->plan->modules)
        find_candidate(load, *planned);
    while (drop_wrong_candidates(load))
        continue;
    EACH (planned, load->plan->modules) {
        load_step *step = step_of(load, *planned);
        if (!step->module)
            use_module(step, step->candidate);
    }
    load->load_count = load->runtime->load_count;
}
