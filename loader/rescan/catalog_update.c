#include "loader/rescan/catalog_update.h"

#include "catalog/class_name.h"
#include "loader/live/loaded_module.h"
#include "loader/load/unload.h"
#include "loader/rescan/source_edits.h"
#include "loader/rescan/watch.h"

/* ---- Modules that were replaced ---- */

typedef struct retiring_round {
    sheaf_catalog *old_catalog;
    bool retired_any; /* so those that need it have to be looked at again */
} retiring_round;

static bool is_first_choice(sheaf_catalog *catalog, const sheaf_module *module)
{
    const sheaf_module_info *first = sheaf_catalog_module(catalog, module_identity(module), NULL);
    return first && description_same(first, module->info);
}

static bool is_replaced(const sheaf_module *module, sheaf_catalog *old_catalog)
{
    if (description_is_resident(module->info))
        return false;
    if (module_needs_retired(module) || !sheaf_module_matches_file(module))
        return true;
    return is_first_choice(old_catalog, module) && !is_first_choice(module->runtime->catalog, module);
}

static void retire_if_replaced(void *context, sheaf_module *module)
{
    retiring_round *round = context;
    if (module->retired || !is_replaced(module, round->old_catalog))
        return;
    module_replace(module);
    round->retired_any = true;
}

static void retire_replaced(sheaf_runtime *runtime, sheaf_catalog *old_catalog)
{
    retiring_round round = {.old_catalog = old_catalog};
    do {
        round.retired_any = false;
        sheaf_runtime_each_module(runtime, retire_if_replaced, &round);
    } while (round.retired_any);
}

/* ---- The host's own module ---- */

/* The host's hooks are not run and its imports are not filled: it may be a module of another runtime. */
static bool set_up_host(sheaf_runtime *runtime, const plan_module *planned, sheaf_error **error)
{
    if (!runtime->host)
        runtime->host = module_new(runtime, planned, NULL, error);
    if (!runtime->host)
        return false;
    if (!scope_follow_moves(runtime->host, planned))
        return fail_memory(error);
    bool is_first_catalog = !runtime->catalog;
    if (is_first_catalog && !scope_show_extensions(runtime->host, runtime->options.host))
        return fail_memory(error);
    return true;
}

/* Makes the host's module if need be, and finds where the classes that it shares are in a new catalog. */
static bool update_host(sheaf_runtime *runtime, sheaf_catalog *catalog, sheaf_error **error)
{
    const sheaf_module_record *record = declared_name_in(runtime->options.host, "").module;
    memory_arena arena = {.allocator = *runtime->allocator};
    const char *identity = identity_text(&arena, record->vendor, record->name);
    if (arena.failed)
        return fail_memory(error);
    load_plan *host_plan = plan_for_module(catalog, &(plan_choices){0}, identity, error);
    arena_free(&arena);
    if (!host_plan)
        return false;
    bool ok = set_up_host(runtime, host_plan->wanted_module, error);
    plan_free(host_plan);
    return ok;
}

/* ---- Scanning ---- */

static sheaf_catalog *scan_and_watch(sheaf_runtime *runtime, scan_extent extent, sheaf_error **error)
{
    sheaf_catalog *catalog;
    if (extent == SCAN_EVERY_FILE)
        catalog = sheaf_search_scan(runtime->search, error);
    else
        catalog = search_current(runtime->search, error);
    if (runtime->watch < 0)
        return catalog;
    while (catalog && catalog != runtime->catalog) {
        bool has_new_folder;
        if (!watch_catalog(runtime, catalog, &has_new_folder, error)) {
            sheaf_catalog_unref(catalog);
            return NULL;
        }
        if (!has_new_folder)
            break;
        /* That folder may have changed after it was read and before it was watched. */
        sheaf_catalog_unref(catalog);
        catalog = sheaf_search_scan(runtime->search, error);
    }
    return catalog;
}

/* Takes the reference to `catalog`. */
static void change_catalog(sheaf_runtime *runtime, sheaf_catalog *catalog)
{
    sheaf_catalog *old_catalog = runtime->catalog;
    runtime->catalog = catalog;
    runtime->catalog_number++;
    if (!runtime->last_reported)
        runtime->last_reported = sheaf_catalog_ref(catalog);
    bind_cache_clear(&runtime->bind_cache);
    retire_replaced(runtime, old_catalog);
    sheaf_catalog_unref(old_catalog);
    unload_retired(runtime);
}

bool runtime_update_catalog(sheaf_runtime *runtime, scan_extent extent, sheaf_error **error)
{
    assert(runtime_is_locked(runtime));
    if (!sources_rebuild_edited(runtime, extent, error))
        return false;
    sheaf_catalog *catalog = scan_and_watch(runtime, extent, error);
    if (!catalog)
        return false;
    if (catalog == runtime->catalog) {
        sheaf_catalog_unref(catalog);
        return true;
    }
    if (runtime->options.host && !update_host(runtime, catalog, error)) {
        sheaf_catalog_unref(catalog);
        return false;
    }
    change_catalog(runtime, catalog);
    return true;
}
