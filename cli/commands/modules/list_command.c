/* sheaf list: all that the search folders hold. */
#include "cli/allocation.h"
#include "cli/output/grid.h"
#include "cli/output/json.h"
#include "cli/setup.h"

/* The copy that is used in place of this one; NULL if there is none, or if this one has a fault. */
static const sheaf_module_info *shadowed_by(sheaf_catalog *catalog, const sheaf_module_info *module)
{
    if (module->fault[0])
        return NULL;
    const sheaf_module_info *used = sheaf_catalog_module(catalog, full_module_name(module->vendor, module->name), NULL);
    return used == module ? NULL : used;
}

static json_t *json_listing(command_invocation *invocation, const sheaf_module_info **modules)
{
    json_t *folders = json_array(), *used = json_array(), *shadowed = json_array(), *passed_over = json_array();
    const char *folder;
    for (size_t i = 0; (folder = sheaf_search_folder(invocation->search, i)); i++)
        json_array_append_new(folders, json_text(folder));
    for (; *modules; modules++) {
        const sheaf_module_info *module = *modules;
        const sheaf_module_info *winner = shadowed_by(invocation->catalog, module);
        json_t *entry = json_module_info(module);
        if (module->fault[0]) {
            json_object_set_new(entry, "reason", json_text(module->fault));
            json_array_append_new(passed_over, entry);
        } else if (winner) {
            json_object_set_new(entry, "by", json_text(winner->path));
            json_array_append_new(shadowed, entry);
        } else {
            json_t *classes = json_array();
            for (size_t i = 0; i < module->class_count; i++)
                json_array_append_new(classes, json_text(module->classes[i]->name));
            json_object_set_new(entry, "classes", classes);
            json_array_append_new(used, entry);
        }
    }
    return json_pack("{so so so so}", "folders", folders, "modules", used, "shadowed", shadowed, "passed_over",
                     passed_over);
}

static void print_module(const sheaf_module_info *module)
{
    print_text(BOLD, "%s", module->name);
    print_text(PLAIN, " %s by %s  ", module->version, module->vendor);
    print_line(FAINT, "%s", module->path);
    grid rows = {.indent = 2};
    for (size_t i = 0; i < module->class_count; i++) {
        grid_add(&rows, PLAIN, "%s", module->classes[i]->name);
        grid_add(&rows, FAINT, "%s", module->classes[i]->title);
        grid_end_row(&rows);
    }
    grid_print(&rows);
}

static void print_listing(command_invocation *invocation, const sheaf_module_info **modules)
{
    grid shadowed = {.indent = 2}, passed_over = {.indent = 2};
    bool found_any = false;
    for (; *modules; modules++) {
        const sheaf_module_info *module = *modules;
        const sheaf_module_info *winner = shadowed_by(invocation->catalog, module);
        if (module->fault[0]) {
            grid_add(&passed_over, PLAIN, "%s", module->path);
            grid_add(&passed_over, module->name[0] ? BAD : FAINT, "%s", module->fault);
            grid_end_row(&passed_over);
        } else if (winner) {
            grid_add(&shadowed, PLAIN, "%s %s", module->name, module->version);
            grid_add(&shadowed, PLAIN, "%s", module->path);
            grid_add(&shadowed, FAINT, "by %s in %s", winner->version, winner->path);
            grid_end_row(&shadowed);
        } else if (module->path[0]) {
            print_module(module);
            found_any = true;
        }
    }
    if (!found_any) {
        const char *folder;
        print_line(PLAIN, "No modules were found%s", sheaf_search_folder(invocation->search, 0) ? " in:" : ".");
        for (size_t i = 0; (folder = sheaf_search_folder(invocation->search, i)); i++)
            print_line(PLAIN, "  %s", folder);
    }
    grid_print_under("Shadowed", &shadowed);
    grid_print_under("Passed over", &passed_over);
    advise_on_folders(invocation);
}

static int list(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    if (!get_catalog(invocation, &error))
        return report_error(error);
    const sheaf_module_info **modules = all_modules(invocation->catalog);
    if (invocation->json)
        print_json(json_listing(invocation, modules));
    else
        print_listing(invocation, modules);
    return STATUS_WELL;
}

const command list_command = {
    .name = "list",
    .usage = "",
    .summary = "List the installed modules and their classes",
    .details = "Copies that another copy shadows come next, then the files that were passed\n"
               "over, with the reason. No module's code runs.",
    .searches = true,
    .has_json = true,
    .run = list,
};
