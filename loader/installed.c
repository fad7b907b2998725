/* The runtime's view of what is installed, and what a change there means for the modules that are loaded. */
#include "loader/live/module.h"

#include <stdlib.h>

typedef struct change {
    sheaf_catalog *before;
    bool spread; /* another module was retired in this round */
} change;

static bool is_first_choice(sheaf_catalog *catalog, const sheaf_module *module)
{
    const sheaf_module_info *first = sheaf_catalog_module(catalog, module_identity(module), NULL);
    return first && info_same(first, module->info);
}

static bool is_replaced(const sheaf_module *module, sheaf_catalog *before)
{
    if (info_is_resident(module->info))
        return false;
    return module_needs_retired(module) || !info_is_current(module->info) ||
           (is_first_choice(before, module) && !is_first_choice(module->runtime->catalog, module));
}

static void retire_if_replaced(void *context, sheaf_module *module)
{
    change *seen = context;
    if (module->retired || !is_replaced(module, seen->before))
        return;
    module_replace(module);
    seen->spread = true;
}

/* The host's hooks are not run and its imports are not filled: it may be a module of another runtime. */
static bool seat_host(sheaf_runtime *runtime, sheaf_catalog *catalog, sheaf_error **error)
{
    const sheaf_module_record *record = meaning_declared(runtime->options.host, "").speaker;
    char identity[SHEAF_TEXT_SIZE + SHEAF_NAME_SIZE];
    stpcpy(stpcpy(stpcpy(identity, record->vendor), "/"), record->name);
    plan *planned = plan_for_module(catalog, &(plan_choices){0}, identity, error);
    if (planned && !runtime->host)
        runtime->host = module_new(runtime, planned->wanted_module->info, NULL, error);
    bool seated = planned && runtime->host &&
                  ((scope_follow_moves(runtime->host, planned->wanted_module) &&
                    (runtime->catalog || scope_show_extensions(runtime->host, runtime->options.host))) ||
                   fail_memory(error));
    plan_free(planned);
    return seated;
}

static sheaf_catalog *scan(sheaf_runtime *runtime, bool thorough, sheaf_error **error)
{
    sheaf_catalog *catalog = (thorough ? sheaf_search_scan : search_current)(runtime->search, error);
    /* A folder may have changed between its reading and its watching. */
    for (bool grew = runtime->watch >= 0; catalog && catalog != runtime->catalog && grew;) {
        bool watched = watch_catalog(runtime, catalog, &grew, error);
        if (watched && !grew)
            break;
        sheaf_catalog_unref(catalog);
        catalog = watched ? sheaf_search_scan(runtime->search, error) : NULL;
    }
    return catalog;
}

bool runtime_look(sheaf_runtime *runtime, bool thorough, sheaf_error **error)
{
    sheaf_catalog *catalog = scan(runtime, thorough, error);
    if (!catalog)
        return false;
    bool unchanged = catalog == runtime->catalog;
    if (unchanged || (runtime->options.host && !seat_host(runtime, catalog, error))) {
        sheaf_catalog_unref(catalog);
        return unchanged;
    }
    change seen = {.before = runtime->catalog, .spread = true};
    runtime->catalog = catalog;
    runtime->catalog_count++;
    if (!runtime->reported)
        runtime->reported = sheaf_catalog_ref(catalog);
    bind_cache_clear(&runtime->bindings);
    while (seen.spread) {
        seen.spread = false;
        sheaf_runtime_each_module(runtime, retire_if_replaced, &seen);
    }
    sheaf_catalog_unref(seen.before);
    unload_retired(runtime);
    return true;
}

sheaf_catalog *sheaf_runtime_catalog(sheaf_runtime *runtime, sheaf_error **error)
{
    runtime_lock(runtime);
    sheaf_catalog *catalog = runtime_look(runtime, true, error) ? sheaf_catalog_ref(runtime->catalog) : NULL;
    runtime_unlock(runtime);
    return catalog;
}

static bool compare(sheaf_catalog *before, sheaf_catalog *after, bool *changed, sheaf_error **error)
{
    const sheaf_module_info **old = sheaf_catalog_modules(before, error);
    const sheaf_module_info **now = old ? sheaf_catalog_modules(after, error) : NULL;
    bool compared = now != NULL;
    if (compared) {
        size_t i = 0;
        while (old[i] && now[i] && info_same(old[i], now[i]))
            i++;
        *changed = old[i] || now[i];
    }
    free(old);
    free(now);
    return compared;
}

bool sheaf_runtime_rescan(sheaf_runtime *runtime, bool *changed, sheaf_error **error)
{
    runtime_lock(runtime);
    watch_drain(runtime);
    bool done = runtime_look(runtime, true, error) &&
                (!changed || compare(runtime->reported, runtime->catalog, changed, error));
    if (done) {
        sheaf_catalog_unref(runtime->reported);
        runtime->reported = sheaf_catalog_ref(runtime->catalog);
    }
    runtime_unlock(runtime);
    return done;
}

/* ---- The host's settings ---- */

/* A host that watches may go straight on to poll, so new folders are watched at once. News that open documents
 * have to follow is left for its own rescan. */
static bool finish_setting(sheaf_runtime *runtime, bool set, sheaf_error **error)
{
    if (set && runtime->watch >= 0)
        set = runtime->leases ? runtime_look(runtime, true, error) : sheaf_runtime_rescan(runtime, NULL, error);
    runtime_unlock(runtime);
    return set;
}

bool sheaf_runtime_set_imports(sheaf_runtime *runtime, const char *folder, const char *imports, sheaf_error **error)
{
    runtime_lock(runtime);
    return finish_setting(runtime, sheaf_search_add_path(runtime->search, folder, imports, error), error);
}

bool sheaf_runtime_add_path(sheaf_runtime *runtime, const char *folder, sheaf_error **error)
{
    return sheaf_runtime_set_imports(runtime, folder, NULL, error);
}

const char *sheaf_runtime_user_folder(const sheaf_runtime *runtime)
{
    return sheaf_search_user_folder(runtime->search);
}

bool sheaf_runtime_add_kind(sheaf_runtime *runtime, const char *kind, const char *subfolder, const char *extension,
                            sheaf_error **error)
{
    runtime_lock(runtime);
    return finish_setting(runtime, sheaf_search_add_kind(runtime->search, kind, subfolder, extension, error), error);
}

bool sheaf_runtime_prefer(sheaf_runtime *runtime, const char *module, sheaf_error **error)
{
    runtime_lock(runtime);
    bool set = sheaf_search_prefer(runtime->search, module, error);
    runtime_unlock(runtime);
    return set;
}
