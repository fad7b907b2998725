#include "loader/load/planning.h"

#include "base/text.h"
#include "loader/crash_mark.h"
#include "loader/live/loaded_module.h"
#include "loader/rescan/catalog_update.h"

/* ---- Pinned modules ---- */

static size_t pinned_count(const load_goal *goal)
{
    return goal->pinned ? goal->pinned->count : 0;
}

sheaf_module *goal_find_pinned(const load_goal *goal, const sheaf_module_info *info)
{
    for (size_t i = pinned_count(goal); i-- > 0;)
        if (description_same(goal->pinned->items[i]->info, info))
            return goal->pinned->items[i];
    return goal->caller && description_same(goal->caller->info, info) ? goal->caller : NULL;
}

static bool is_same_module(const void *value, const void *wanted)
{
    return text_equal(module_identity(value), module_identity(wanted));
}

/* A pin changes nothing for a module that has no other copy, and a document may hold hundreds of those. So each module
 * remembers the catalog in which it was found to be the only one. */
static bool pins_matter(const load_goal *goal)
{
    for (size_t i = 0; i < pinned_count(goal); i++) {
        sheaf_module *module = goal->pinned->items[i];
        const sheaf_runtime *runtime = module->runtime;
        if (module->only_copy_in != runtime->catalog_number && !catalog_has_only(runtime->catalog, module->info))
            return true;
        module->only_copy_in = runtime->catalog_number;
    }
    return false;
}

/* Gives `choices` the last of each module's pinned builds, in `infos`, which has room for all. False without memory. */
static bool choose_pinned(const sheaf_allocator *allocator, const load_goal *goal, const sheaf_module_info **infos,
                          plan_choices *choices)
{
    hash_map seen = {0};
    if (!hash_map_reserve(allocator, &seen, pinned_count(goal)))
        return false;
    for (size_t i = pinned_count(goal); i-- > 0;) {
        sheaf_module *module = goal->pinned->items[i];
        uint64_t hash = hash_text(0, module_identity(module));
        if (hash_map_find(&seen, hash, is_same_module, module))
            continue;
        hash_map_add(allocator, &seen, hash, module); /* cannot fail: the room is reserved */
        infos[choices->pinned_count++] = module->info;
    }
    choices->pinned = infos;
    hash_map_free(allocator, &seen);
    return true;
}

/* ---- One attempt ---- */

static load_plan *plan_for_path(sheaf_catalog *catalog, const plan_choices *choices, const char *path,
                                sheaf_error **error)
{
    const sheaf_module_info *info = catalog_module_at(catalog, path, error);
    if (!info)
        return NULL;
    return plan_for_copy(catalog, choices, info, error);
}

typedef struct runtime_goal {
    const sheaf_runtime *runtime;
    const load_goal *goal;
} runtime_goal;

static bool has_description(const void *module, const void *info)
{
    return description_same(((const sheaf_module *)module)->info, info);
}

/* Code that is running has its libraries, whatever has become of their files. */
static bool is_loaded(const void *context, const sheaf_module_info *info)
{
    const sheaf_runtime *runtime = ((const runtime_goal *)context)->runtime;
    uint64_t hash = hash_text(0, description_of(info)->identity);
    return hash_map_find(&runtime->modules_by_identity, hash, has_description, info) != NULL;
}

static load_plan *plan_for_goal(const void *context, sheaf_catalog *catalog, const plan_choices *choices,
                                sheaf_error **error)
{
    const load_goal *goal = ((const runtime_goal *)context)->goal;
    if (goal->request)
        return plan_for_manifest(catalog, choices, goal->request->manifest, goal->request->document, error);
    if (goal->class_name)
        return plan_for_class(catalog, choices, goal->caller ? goal->caller->info : NULL, goal->class_name, error);
    if (goal->module_name)
        return plan_for_module(catalog, choices, goal->module_name, error);
    if (goal->module_path)
        return plan_for_path(catalog, choices, goal->module_path, error);
    return plan_for_import(catalog, choices, goal->import, error);
}

static plan_choices choices_for(const bind_request *request)
{
    if (!request)
        return plan_choices_for(0);
    plan_choices choices = plan_choices_for(request->flags);
    choices.allow = request->allow;
    choices.context = request->context;
    return choices;
}

static load_plan *plan_once(sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error)
{
    plan_choices choices = choices_for(goal->request);
    const sheaf_module_info **pinned = NULL;
    /* With `no_modules` the resolver takes nothing that is installed, so it knows a loaded module only by its pin. */
    if (choices.no_modules || pins_matter(goal)) {
        pinned = memory_raw(runtime->allocator, pinned_count(goal), sizeof *pinned);
        if (!pinned || !choose_pinned(runtime->allocator, goal, pinned, &choices)) {
            memory_free(runtime->allocator, pinned);
            fail_memory(error);
            return NULL;
        }
    }
    sheaf_catalog *catalog = sheaf_catalog_ref(runtime->catalog); /* the `allow` callback might rescan */
    plan_maker maker = {plan_for_goal, is_loaded, &(runtime_goal){runtime, goal}, .will_load = true,
                        .runs_copies = runtime->options.watch || runtime->signers.keys};
    crash_list crashes = {0};
    crash_memory_recall(runtime, goal->lease, &crashes);
    choices.crashes = &crashes;
    load_plan *new_plan = NULL;
    if (crashes.arena.failed)
        fail_memory(error);
    else
        new_plan = plan_linkable(catalog, &choices, &maker, error);
    arena_free(&crashes.arena);
    sheaf_catalog_unref(catalog);
    memory_free(runtime->allocator, pinned);
    return new_plan;
}

/* ---- Trying again. An attempt has given either a plan or, as `cause`, an error. ---- */

static bool is_refresh(const load_goal *goal)
{
    return goal->request && goal->request->rescan;
}

static bool wants_modules(const load_goal *goal)
{
    return !goal->request || !(goal->request->flags & SHEAF_OPEN_NO_MODULES);
}

/* The attempt's report, if that has holes; otherwise NULL. */
static const sheaf_report *holes_of(const load_plan *attempt, const sheaf_error *cause)
{
    const sheaf_report *report = attempt ? attempt->report : sheaf_error_report(cause);
    return report && !sheaf_report_ok(report) ? report : NULL;
}

static bool needs_changed_file(const load_goal *goal, const load_plan *attempt)
{
    EACH (module, attempt->modules) {
        const sheaf_module_info *info = (*module)->info;
        if (!description_is_resident(info) && !goal_find_pinned(goal, info) && !description_is_current(info))
            return true;
    }
    return false;
}

/* Whether a look at every file might give a better result than a look at the folders did. */
static bool is_worth_full_scan(const load_goal *goal, const load_plan *attempt, const sheaf_error *cause)
{
    if (!wants_modules(goal) || sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        return false;
    return !attempt || holes_of(attempt, cause) || needs_changed_file(goal, attempt);
}

/* Shows the holes, if there are any, to the host's `missing` callback. Tells whether that asks for another attempt. */
static bool ask_host_to_mend(sheaf_runtime *runtime, const load_goal *goal, const sheaf_report *holes)
{
    if (!holes || !runtime->options.missing || !wants_modules(goal) || is_refresh(goal))
        return false;
    crash_mark hosts_own = {0};
    crash_mark_begin(&hosts_own);
    bool tries_again = runtime->options.missing(runtime->options.context, runtime, holes);
    crash_mark_end(&hosts_own);
    return tries_again;
}

load_plan *goal_plan(sheaf_runtime *runtime, const load_goal *goal, sheaf_error **error)
{
    assert(runtime_is_locked(runtime));
    /* Sheaf's own classes depend on no file. A scan could run listeners and hooks on the thread of an autosave. */
    if (goal->caller && goal->caller->entry == builtin_entry())
        return plan_once(runtime, goal, error);
    scan_extent extent = is_refresh(goal) || !runtime->catalog ? SCAN_EVERY_FILE : SCAN_IF_FOLDERS_CHANGED;
    for (;;) {
        if (!runtime_update_catalog(runtime, extent, error))
            return NULL;
        sheaf_error *cause = NULL;
        load_plan *attempt = plan_once(runtime, goal, &cause);
        bool try_again;
        if (extent == SCAN_EVERY_FILE)
            try_again = ask_host_to_mend(runtime, goal, holes_of(attempt, cause));
        else
            try_again = is_worth_full_scan(goal, attempt, cause);
        if (!try_again) {
            if (cause)
                fail_with(error, cause);
            return attempt;
        }
        sheaf_error_free(cause);
        plan_free(attempt);
        extent = SCAN_EVERY_FILE;
    }
}
