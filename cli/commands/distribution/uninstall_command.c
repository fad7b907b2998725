/* sheaf uninstall: takes modules out of the folder that `install` puts them in. */
#include "cli/allocation.h"
#include "cli/distribution/index_entry.h"
#include "cli/distribution/staging.h"
#include "cli/folders.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>

typedef struct removal_list {
    const sheaf_module_info **modules;
    size_t count;
} removal_list;

/* By what it declares, by its path or file name, or if it is damaged, by the name that its file suggests. */
static bool is_meant(const sheaf_module_info *module, const char *name)
{
    if (!module->path[0])
        return false;
    if (is_release_named(module, name) || is_remnant_named(module, name))
        return true;
    const char *path = without_final_slashes(name), *file = basename(path);
    if (strcmp(file, basename(module->path)) != 0)
        return false;
    return file == path || is_same_file(format("%.*s", (int)(file - path), path),
                                        format("%.*s", (int)(basename(module->path) - module->path), module->path));
}

/* Itself, or as a plug-in of a package that is. */
static bool is_being_removed(const removal_list *removals, const sheaf_module_info *module)
{
    for (size_t i = 0; i < removals->count; i++)
        if (removals->modules[i] == module ||
            (module->parent[0] && strcmp(removals->modules[i]->package, module->parent) == 0))
            return true;
    return false;
}

static bool add_copies(removal_list *removals, sheaf_catalog *catalog, const staging_area *area, const char *name)
{
    const sheaf_module_info *here = NULL, *elsewhere = NULL;
    const char *vendor = "";
    for (const sheaf_module_info **each = all_modules(catalog); *each; each++) {
        if (!is_meant(*each, name))
            continue;
        if (!staging_folder_has(area, *each)) {
            elsewhere = *each;
            continue;
        }
        here = *each;
        if (vendor[0] && here->vendor[0] && strcmp(vendor, here->vendor) != 0) {
            complain("both %s and %s have a module %s; write VENDOR/%s", vendor, here->vendor, name, name);
            return false;
        }
        if (here->vendor[0])
            vendor = here->vendor;
        if (!is_being_removed(removals, here))
            PUSH(removals->modules, removals->count, here);
    }
    if (!here)
        complain("there is no module \"%s\" in %s%s", name, area->folder,
                 elsewhere ? format("; %s lies elsewhere, and is left alone", elsewhere->path)
                           : module_hint(catalog, name));
    return here != NULL;
}

static bool remove_files(const removal_list *removals, staging_area *area)
{
    for (size_t i = 0; i < removals->count; i++)
        staging_plan_removal(area, removals->modules[i]);
    if (staging_commit(area))
        return true;
    if (!move_log_exists(area->folder))
        advise("Nothing was removed.");
    return false;
}

/* Asked while the files are still there, since the catalog reads them on demand. */
static json_t *users_of(const removal_list *removals, sheaf_catalog *catalog, const sheaf_module_info *module)
{
    json_t *users = json_array();
    for (const sheaf_module_info **user = give_back_at_exit(sheaf_catalog_importers(catalog, module, NULL)); *user;
         user++)
        if (!is_being_removed(removals, *user))
            json_array_append_new(users, json_module_info(*user));
    return users;
}

static void print_removed(const json_t *removed)
{
    EACH_IN (module, removed) {
        if (!text_of(module, "module")[0]) {
            print_line(GOOD, "Removed %s, which could not be read as a module.", text_of(module, "path"));
            continue;
        }
        print_line(GOOD, "Removed %s %s (%s).", text_of(module, "module"), text_of(module, "version"),
                   text_of(module, "path"));
        EACH_IN (user, json_object_get(module, "importers"))
            print_line(WARNING, "  %s %s imports or subclasses it, and cannot load without some copy of it.",
                       text_of(user, "module"), text_of(user, "version"));
    }
}

static int remove_all(const command_invocation *invocation, const removal_list *removals, staging_area *area)
{
    json_t *removed = json_array();
    for (size_t i = 0; i < removals->count; i++) {
        json_t *entry = json_module_info(removals->modules[i]);
        json_object_set_new(entry, "importers", users_of(removals, invocation->catalog, removals->modules[i]));
        json_array_append_new(removed, entry);
    }
    bool ok = remove_files(removals, area);
    if (ok && invocation->json)
        print_json(json_pack("{sO}", "modules", removed));
    else if (ok)
        print_removed(removed);
    json_decref(removed);
    return ok ? STATUS_WELL : STATUS_TROUBLE;
}

static int uninstall_from(command_invocation *invocation, staging_area *area)
{
    sheaf_error *error = NULL;
    if (!get_catalog(invocation, &error))
        return report_error(error);
    removal_list removals = {0};
    bool ok = true;
    for (char **name = invocation->operands; ok && *name; name++)
        ok = add_copies(&removals, invocation->catalog, area, *name);
    int status = ok ? remove_all(invocation, &removals, area) : STATUS_FINDING;
    free(removals.modules);
    return status;
}

static int uninstall(command_invocation *invocation)
{
    int status = STATUS_TROUBLE;
    const char *folder = folder_to_change(invocation, &status);
    if (!folder)
        return status;
    staging_area area = {folder, .lock = -1};
    /* A folder that is not there has nothing to remove, and is not made for that. */
    if (!exists(folder) || staging_begin(&area, folder))
        status = uninstall_from(invocation, &area);
    staging_end(&area);
    return status;
}

const command uninstall_command = {
    .name = "uninstall",
    .usage = "NAME...",
    .summary = "Remove installed modules, and say what imports them",
    .details = "A NAME is [VENDOR/]MODULE[@VERSION]; without a version, every version goes.\n"
               "A damaged module goes by the name of its file, which will also do as a NAME.\n"
               "Only the first -M, or the user's folder for --app, is changed.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .searches = true,
    .has_json = true,
    .run = uninstall,
};
