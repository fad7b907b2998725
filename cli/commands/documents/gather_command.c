/* sheaf gather: a folder with just the modules that some documents need. */
#include "cli/allocation.h"
#include "cli/distribution/packed.h"
#include "cli/distribution/staging.h"
#include "cli/folders.h"
#include "cli/output/grid.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct gathered_module {
    const sheaf_module_info *module;
    const char *target; /* the path of its copy, once that is staged */
} gathered_module;

typedef struct gather_plan {
    const char *folder;
    gathered_module *modules_to_copy;
    size_t count;
    json_t *unopenable; /* the reports of the documents that cannot be opened */
} gather_plan;

/* A plug-in travels inside the package of its module. */
static const sheaf_module_info *outermost_package(sheaf_catalog *catalog, const sheaf_module_info *module)
{
    if (!module->parent[0])
        return module;
    for (const sheaf_module_info **each = all_modules(catalog); *each; each++)
        if (strcmp((*each)->package, module->parent) == 0)
            return outermost_package(catalog, *each);
    return module;
}

static void add_module(gather_plan *plan, const sheaf_module_info *module)
{
    for (size_t i = 0; i < plan->count; i++)
        if (plan->modules_to_copy[i].module == module)
            return;
    PUSH(plan->modules_to_copy, plan->count, (gathered_module){.module = module});
}

static int add_modules_of_document(command_invocation *invocation, gather_plan *plan, const char *path)
{
    sheaf_error *error = NULL;
    sheaf_report *report =
        check_document(invocation, path, option_value(invocation, "exact") ? SHEAF_OPEN_EXACT : 0, &error);
    if (!report)
        return report_input_error(path, error);
    for (const sheaf_module_info **each = modules_to_load(invocation->catalog, report); *each; each++)
        add_module(plan, outermost_package(invocation->catalog, *each));
    bool ok = sheaf_report_ok(report);
    if (!ok && invocation->json)
        json_array_append_new(plan->unopenable, json_report(report));
    else if (!ok)
        print_report(report);
    sheaf_report_free(report);
    return ok ? STATUS_WELL : STATUS_FINDING;
}

/* A host that requires signers would refuse the copy, perhaps far from here. */
static bool is_as_signed(const sheaf_module_info *module)
{
    if (!module->package[0])
        return true;
    return matches_own_signature(module->package, module->path);
}

static bool stage_module(staging_area *area, gathered_module *gathered)
{
    const sheaf_module_info *module = gathered->module;
    const char *room = staging_new_folder(area);
    if (!room || !is_as_signed(module))
        return false;
    const char *name = basename(module->path);
    const char *copy = format("%s/%s", room, name);
    if (!copy_tree(module->path, copy))
        return false;
    const char *subfolder = kind_subfolder(module->kind);
    if (!make_folder(format("%s/%s", area->folder, subfolder)))
        return false;
    gathered->target =
        staging_plan_module(area, &(sheaf_report_module){module->name, module->version, module->vendor, copy},
                            format("%s%s", subfolder, name));
    return true;
}

static bool stage_and_commit(staging_area *area, gather_plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        if (!stage_module(area, &plan->modules_to_copy[i]))
            return false;
    return staging_commit(area);
}

static bool copy_modules(gather_plan *plan)
{
    staging_area area;
    bool ok = staging_begin(&area, plan->folder);
    if (ok)
        ok = stage_and_commit(&area, plan);
    staging_end(&area);
    if (!ok)
        advise("Nothing was copied.");
    return ok;
}

static void print_copied(const gather_plan *plan)
{
    print_line(GOOD, "Copied %s to %s%s", counted(plan->count, "module", "modules"), plan->folder,
               plan->count ? ":" : ".");
    grid rows = {.indent = 2};
    for (const gathered_module *gathered = plan->modules_to_copy; gathered < plan->modules_to_copy + plan->count;
         gathered++) {
        grid_add(&rows, PLAIN, "%s", gathered->module->name);
        grid_add(&rows, PLAIN, "%s", gathered->module->version);
        grid_add(&rows, FAINT, "%s", gathered->target);
        grid_end_row(&rows);
    }
    grid_print(&rows);
}

static json_t *json_outcome(const gather_plan *plan, bool copied)
{
    json_t *modules = json_array();
    for (size_t i = 0; copied && i < plan->count; i++) {
        json_t *entry = json_module_info(plan->modules_to_copy[i].module);
        json_object_set_new(entry, "copy", json_text(plan->modules_to_copy[i].target));
        json_array_append_new(modules, entry);
    }
    return json_pack("{sb so sO}", "ok", copied, "modules", modules, "unopenable", plan->unopenable);
}

static int gather(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    if (!get_catalog(invocation, &error))
        return report_error(error);
    gather_plan plan = {option_value(invocation, "output"), .unopenable = json_array()};
    int worst = STATUS_WELL;
    for (char **path = invocation->operands; *path; path++) {
        int status = add_modules_of_document(invocation, &plan, *path);
        worst = MAX(worst, status);
    }
    if (worst != STATUS_WELL)
        complain("nothing was copied, since not every document can be opened");
    else if (!copy_modules(&plan))
        worst = STATUS_TROUBLE;
    if (worst == STATUS_FINDING)
        advise_on_folders(invocation);
    if (invocation->json)
        print_json(json_outcome(&plan, worst == STATUS_WELL));
    else if (worst == STATUS_WELL)
        print_copied(&plan);
    json_decref(plan.unopenable);
    free(plan.modules_to_copy);
    return worst;
}

const command gather_command = {
    .name = "gather",
    .usage = "DOC... -o DIR",
    .summary = "Copy just the modules that some documents need",
    .details = "Imports and superclasses come along, and packages are copied whole. If one of\n"
               "the documents cannot be opened, nothing is copied.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options = (const command_option[]){{"output", 'o', "DIR", "the folder to copy into", .required = true},
                                        {"exact", .help = "accept only the recorded versions of modules"},
                                        {0}},
    .searches = true,
    .has_json = true,
    .takes_documents = true,
    .run = gather,
};
