#include "loader/rescan/watch.h"

#include "loader/build/source_module.h"
#include "loader/live/runtime_state.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    EVENTS = IN_CREATE | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR
};

/* Watches a folder; or for a file or what does not exist yet, the nearest folder above. `path` is absolute. */
static bool watch_nearest(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash; (slash = strrchr(folder, '/')); *slash = '\0') {
        int number = inotify_add_watch(runtime->watch, folder, EVENTS);
        runtime->last_watch = MAX(runtime->last_watch, number);
        if (number >= 0)
            break;
        if (errno == ENOSPC || errno == ENOMEM)
            return fail_errno(error, "cannot watch %s; raise fs.inotify.max_user_watches", folder);
    }
    return true;
}

bool watch_path(sheaf_runtime *runtime, const char *path, sheaf_error **error)
{
    if (runtime->watch < 0)
        return true;
    char target[PATH_MAX];
    if (realpath(path, target) && strcmp(target, path) != 0 && !watch_nearest(runtime, target, error))
        return false;
    return watch_nearest(runtime, path, error);
}

static bool watch_module(sheaf_runtime *runtime, const sheaf_module_info *module, sheaf_error **error)
{
    if (!watch_nearest(runtime, module->package, error))
        return false;
    if (source_is_described_in_cache(module))
        return true; /* every process writes there */
    return watch_path(runtime, module->file, error);
}

static bool watch_search_folders(sheaf_runtime *runtime, const sheaf_catalog *catalog, sheaf_error **error)
{
    const char *folder;
    for (size_t i = 0; (folder = catalog_folder(catalog, i)); i++)
        if (!watch_nearest(runtime, folder, error))
            return false;
    return true;
}

bool watch_catalog(sheaf_runtime *runtime, sheaf_catalog *catalog, bool *has_new_folder, sheaf_error **error)
{
    assert(runtime_is_locked(runtime) && runtime->watch >= 0);
    int last_before = runtime->last_watch;
    const sheaf_module_info **modules = sheaf_catalog_modules(catalog, error);
    if (!modules)
        return false;
    bool ok = watch_search_folders(runtime, catalog, error);
    for (size_t i = 0; ok && modules[i]; i++)
        ok = watch_module(runtime, modules[i], error);
    free(modules);
    *has_new_folder = runtime->last_watch > last_before;
    return ok;
}

void watch_drain(const sheaf_runtime *runtime)
{
    assert(runtime_is_locked(runtime));
    if (runtime->watch < 0)
        return;
    char events[4096];
    while (read(runtime->watch, events, sizeof events) > 0)
        continue;
}
