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

static bool lies_in(const sheaf_module_info *module, const char *folder)
{
    const char *its_folder = format("%.*s.", (int)(basename(module->path) - module->path), module->path);
    return is_same_file(its_folder, folder);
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

static bool add_copies(removal_list *removals, sheaf_catalog *catalog, const char *folder, const char *name)
{
    const sheaf_module_info *here = NULL, *elsewhere = NULL;
    for (const sheaf_module_info **each = give_back_at_exit(sheaf_catalog_modules(catalog, NULL)); *each; each++) {
        if (!(*each)->path[0] || !is_release_named(*each, name))
            continue;
        if (!lies_in(*each, folder)) {
            elsewhere = *each;
            continue;
        }
        if (here && strcmp(here->vendor, (*each)->vendor) != 0) {
            complain("both %s and %s have a module %s; write VENDOR/%s", here->vendor, (*each)->vendor, name, name);
            return false;
        }
        here = *each;
        if (!is_being_removed(removals, here))
            PUSH(removals->modules, removals->count, here);
    }
    if (!here)
        complain("there is no module \"%s\" in %s%s", name, folder,
                 elsewhere ? format("; %s lies elsewhere, and is left alone", elsewhere->path)
                           : module_hint(catalog, name));
    return here != NULL;
}

static bool remove_files(const removal_list *removals, const char *folder)
{
    staging_area area;
    bool ok = staging_begin(&area, folder);
    for (size_t i = 0; ok && i < removals->count; i++)
        staging_plan(&area, removals->modules[i]->path, format("%s/%zu", area.hidden, i));
    if (ok)
        ok = staging_commit(&area);
    staging_end(&area);
    if (!ok)
        advise("Nothing was removed.");
    return ok;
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
        print_line(GOOD, "Removed %s %s (%s).", text_of(module, "module"), text_of(module, "version"),
                   text_of(module, "path"));
        EACH_IN (user, json_object_get(module, "importers"))
            print_line(WARNING, "  %s %s imports or subclasses it, and cannot load without some copy of it.",
                       text_of(user, "module"), text_of(user, "version"));
    }
}

static int remove_all(const command_invocation *invocation, const removal_list *removals, const char *folder)
{
    json_t *removed = json_array();
    for (size_t i = 0; i < removals->count; i++) {
        json_t *entry = json_module_info(removals->modules[i]);
        json_object_set_new(entry, "importers", users_of(removals, invocation->catalog, removals->modules[i]));
        json_array_append_new(removed, entry);
    }
    bool ok = remove_files(removals, folder);
    if (ok && invocation->json)
        print_json(json_pack("{sO}", "modules", removed));
    else if (ok)
        print_removed(removed);
    json_decref(removed);
    return ok ? STATUS_WELL : STATUS_TROUBLE;
}

static int uninstall(command_invocation *invocation)
{
    int status = STATUS_FINDING;
    sheaf_error *error = NULL;
    const char *folder = folder_to_change(invocation, &status);
    if (!folder)
        return status;
    if (!get_catalog(invocation, &error))
        return report_error(error);
    removal_list removals = {0};
    bool ok = true;
    for (char **name = invocation->operands; ok && *name; name++)
        ok = add_copies(&removals, invocation->catalog, folder, *name);
    if (ok)
        status = remove_all(invocation, &removals, folder);
    free(removals.modules);
    return status;
}

const command uninstall_command = {
    .name = "uninstall",
    .usage = "NAME...",
    .summary = "Remove installed modules, and say what imports them",
    .details = "A NAME is [VENDOR/]MODULE[@VERSION]; without a version, every version goes.\n"
               "Only the first -M, or the user's folder for --app, is changed.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .searches = true,
    .has_json = true,
    .run = uninstall,
};
