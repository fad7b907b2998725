#include "cli/documents/changed_catalog.h"

#include "cli/allocation.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>

typedef struct catalog_change {
    command_invocation *invocation;
    sheaf_search *search; /* of single files, in the order in which the folders gave them */
    const char **removed; /* names of modules */
    size_t removed_count;
} catalog_change;

static bool is_removed(const catalog_change *change, const sheaf_module_info *module)
{
    for (size_t i = 0; i < change->removed_count; i++)
        if (sheaf_module_info_is_named(module, change->removed[i]))
            return true;
    return false;
}

static int note_removals(catalog_change *change)
{
    sheaf_catalog *catalog = change->invocation->catalog;
    const char *name;
    for (size_t i = 0; (name = option_at(change->invocation, "without", i)); i++) {
        bool is_installed = false;
        for (const sheaf_module_info **each = all_modules(catalog); *each; each++)
            is_installed |= (*each)->file[0] && sheaf_module_info_is_named(*each, name);
        if (!is_installed) {
            complain("there is no module \"%s\" to do without%s", name, module_hint(catalog, name));
            advise_on_folders(change->invocation);
            return STATUS_USAGE;
        }
        PUSH(change->removed, change->removed_count, name);
    }
    return STATUS_WELL;
}

static int add_new_builds(catalog_change *change)
{
    const char *operand;
    for (size_t i = 0; (operand = option_at(change->invocation, "with", i)); i++) {
        int status;
        const sheaf_module_info *build = find_module(change->invocation, operand, &status);
        if (!build)
            return status;
        PUSH(change->removed, change->removed_count, full_module_name(build->vendor, build->name));
        sheaf_error *error = NULL;
        bool is_added = sheaf_search_add_file(change->search, build->path, &error);
        sheaf_module_info_unref(build);
        if (!is_added)
            return report_error(error);
    }
    return STATUS_WELL;
}

static const sheaf_module_info *outermost_package(const sheaf_module_info **modules, const sheaf_module_info *module)
{
    for (const sheaf_module_info **each = modules; module->parent[0] && *each; each++)
        if (strcmp((*each)->package, module->parent) == 0)
            return outermost_package(modules, *each);
    return module;
}

/* A package brings its plug-ins, and takes them away. */
static int add_the_rest(const catalog_change *change)
{
    const sheaf_module_info **modules = all_modules(change->invocation->catalog);
    for (const sheaf_module_info **each = modules; *each; each++) {
        const sheaf_module_info *module = *each, *package = outermost_package(modules, module);
        if (!module->file[0] || !module->name[0] || is_removed(change, package))
            continue;
        if (is_removed(change, module)) {
            complain("%s is a plug-in of %s, and comes and goes only with that", module->name, package->path);
            return STATUS_USAGE;
        }
        sheaf_error *error = NULL;
        if (module == package && !sheaf_search_add_file(change->search, module->path, &error))
            return report_error(error);
    }
    return STATUS_WELL;
}

static bool copy_settings(const catalog_change *change, sheaf_error **error)
{
    sheaf_search_require_libraries(change->search, true);
    const char *name;
    for (size_t i = 0; (name = option_at(change->invocation, "prefer", i)); i++)
        if (!sheaf_search_prefer(change->search, name, error))
            return false;
    return sheaf_search_set_host_file(change->search, option_value(change->invocation, "host"), error);
}

sheaf_catalog *changed_catalog(command_invocation *invocation, int *status)
{
    sheaf_error *error = NULL;
    catalog_change change = {invocation, .search = sheaf_search_new(NULL, NULL, &error)};
    *status = change.search && copy_settings(&change, &error) ? note_removals(&change) : report_error(error);
    if (*status == STATUS_WELL)
        *status = add_new_builds(&change);
    if (*status == STATUS_WELL)
        *status = add_the_rest(&change);
    sheaf_catalog *catalog = *status == STATUS_WELL ? sheaf_search_scan(change.search, &error) : NULL;
    if (*status == STATUS_WELL && !catalog)
        *status = report_error(error);
    sheaf_search_free(change.search);
    free(change.removed);
    return catalog;
}
