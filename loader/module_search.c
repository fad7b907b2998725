/* The host's calls about what is installed: where to look for modules, and looking again. */
#include "loader/live/runtime_state.h"
#include "loader/rescan/catalog_update.h"
#include "loader/rescan/watch.h"

#include <stdlib.h>

sheaf_catalog *sheaf_runtime_catalog(sheaf_runtime *runtime, sheaf_error **error)
{
    sheaf_catalog *catalog = NULL;
    runtime_lock(runtime);
    if (runtime_update_catalog(runtime, SCAN_EVERY_FILE, error))
        catalog = sheaf_catalog_ref(runtime->catalog);
    runtime_unlock(runtime);
    return catalog;
}

/* Both lists end in a NULL. */
static bool are_same_modules(const sheaf_module_info **a, const sheaf_module_info **b)
{
    size_t i = 0;
    while (a[i] && b[i] && description_same(a[i], b[i]))
        i++;
    return !a[i] && !b[i];
}

static bool compare_catalogs(sheaf_catalog *before, sheaf_catalog *after, bool *changed, sheaf_error **error)
{
    const sheaf_module_info **old_modules = sheaf_catalog_modules(before, error);
    if (!old_modules)
        return false;
    const sheaf_module_info **new_modules = sheaf_catalog_modules(after, error);
    bool ok = new_modules != NULL;
    if (ok)
        *changed = !are_same_modules(old_modules, new_modules);
    free(old_modules);
    free(new_modules);
    return ok;
}

static bool rescan(sheaf_runtime *runtime, bool *changed, sheaf_error **error)
{
    watch_drain(runtime);
    if (!runtime_update_catalog(runtime, SCAN_EVERY_FILE, error))
        return false;
    if (changed && !compare_catalogs(runtime->last_reported, runtime->catalog, changed, error))
        return false;
    sheaf_catalog_unref(runtime->last_reported);
    runtime->last_reported = sheaf_catalog_ref(runtime->catalog);
    return true;
}

bool sheaf_runtime_rescan(sheaf_runtime *runtime, bool *changed, sheaf_error **error)
{
    runtime_lock(runtime);
    bool ok = rescan(runtime, changed, error);
    runtime_unlock(runtime);
    return ok;
}

int sheaf_runtime_watch_fd(const sheaf_runtime *runtime)
{
    return runtime->watch;
}

/* ---- The host's settings ---- */

/* A host that watches may go straight on to poll, so new folders are watched at once. */
static bool watch_new_folders(sheaf_runtime *runtime, sheaf_error **error)
{
    if (runtime->watch < 0)
        return true;
    /* Open documents may need a refresh, so the host's own next rescan must still report the change. */
    if (runtime->leases)
        return runtime_update_catalog(runtime, SCAN_EVERY_FILE, error);
    return rescan(runtime, NULL, error);
}

bool sheaf_runtime_set_imports(sheaf_runtime *runtime, const char *folder, const char *imports, sheaf_error **error)
{
    runtime_lock(runtime);
    bool ok = sheaf_search_add_path(runtime->search, folder, imports, error);
    if (ok)
        ok = watch_new_folders(runtime, error);
    runtime_unlock(runtime);
    return ok;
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
    bool ok = sheaf_search_add_kind(runtime->search, kind, subfolder, extension, error);
    if (ok)
        ok = watch_new_folders(runtime, error);
    runtime_unlock(runtime);
    return ok;
}

bool sheaf_runtime_prefer(sheaf_runtime *runtime, const char *module, sheaf_error **error)
{
    runtime_lock(runtime);
    bool ok = sheaf_search_prefer(runtime->search, module, error);
    runtime_unlock(runtime);
    return ok;
}
