/* The descriptor that tells of changes. Its events are never read for their content: they only say "look again". */
#include "loader/runtime.h"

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

/* A module may be a link into the folder where it is built. */
static bool watch_module(sheaf_runtime *runtime, const sheaf_module_info *module, sheaf_error **error)
{
    char target[PATH_MAX];
    return watch_nearest(runtime, module->package, error) &&
           watch_nearest(runtime, realpath(module->file, target) ? target : module->file, error);
}

bool watch_catalog(sheaf_runtime *runtime, sheaf_catalog *catalog, bool *grew, sheaf_error **error)
{
    int last_before = runtime->last_watch;
    const sheaf_module_info **modules = sheaf_catalog_modules(catalog, error);
    bool watched = modules != NULL;
    const char *folder;
    for (size_t i = 0; watched && (folder = catalog_folder(catalog, i)); i++)
        watched = watch_nearest(runtime, folder, error);
    for (size_t i = 0; watched && modules[i]; i++)
        watched = watch_module(runtime, modules[i], error);
    free(modules);
    *grew = runtime->last_watch > last_before;
    return watched;
}

void watch_drain(const sheaf_runtime *runtime)
{
    char events[4096];
    while (runtime->watch >= 0 && read(runtime->watch, events, sizeof events) > 0)
        continue;
}

int sheaf_runtime_watch_fd(const sheaf_runtime *runtime)
{
    return runtime->watch;
}
