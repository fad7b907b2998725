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

typedef struct parcel {
    const sheaf_module_info *module;
    const char *target;
} parcel;

typedef struct gathering {
    const char *folder;
    parcel *parcels;
    size_t count;
    json_t *unopenable; /* their reports */
} gathering;

/* A plug-in travels inside the package of its module. */
static const sheaf_module_info *outermost(sheaf_catalog *catalog, const sheaf_module_info *module)
{
    if (module->parent[0])
        for (const sheaf_module_info **each = keep(sheaf_catalog_modules(catalog, NULL)); *each; each++)
            if (strcmp((*each)->package, module->parent) == 0)
                return outermost(catalog, *each);
    return module;
}

static void add_parcel(gathering *job, const sheaf_module_info *module)
{
    for (size_t i = 0; i < job->count; i++)
        if (job->parcels[i].module == module)
            return;
    PUSH(job->parcels, job->count, (parcel){.module = module});
}

static int add_needs(invocation *call, gathering *job, const char *path)
{
    sheaf_error *error = NULL;
    sheaf_report *report = check_document(call, path, option_value(call, "exact") ? SHEAF_OPEN_EXACT : 0, &error);
    if (!report)
        return input_failure(path, error);
    for (const sheaf_module_info **each = modules_to_load(call->catalog, report); *each; each++)
        add_parcel(job, outermost(call->catalog, *each));
    bool ok = sheaf_report_ok(report);
    if (!ok && call->json)
        json_array_append_new(job->unopenable, json_report(report));
    else if (!ok)
        print_report(report);
    sheaf_report_free(report);
    return ok ? STATUS_WELL : STATUS_FINDING;
}

/* A host that requires signers would refuse the copy, perhaps far from here. */
static bool is_as_signed(const sheaf_module_info *module)
{
    return !module->package[0] || matches_own_signature(module->package, module->path);
}

static bool stage_parcel(staging *area, parcel *item)
{
    const sheaf_module_info *module = item->module;
    const char *room = staging_room(area), *name = basename(module->path), *subfolder = kind_subfolder(module->kind);
    const char *copy = room ? format("%s/%s", room, name) : NULL;
    if (!copy || !is_as_signed(module) || !copy_tree(module->path, copy) ||
        !make_folder(format("%s/%s", area->folder, subfolder)))
        return false;
    item->target =
        staging_plan_module(area, &(sheaf_report_module){module->name, module->version, module->vendor, copy},
                            format("%s%s", subfolder, name));
    return true;
}

static bool deliver(gathering *job)
{
    staging area;
    bool ok = staging_begin(&area, job->folder);
    for (size_t i = 0; ok && i < job->count; i++)
        ok = stage_parcel(&area, &job->parcels[i]);
    ok = ok && staging_commit(&area);
    staging_end(&area);
    if (!ok)
        advise("Nothing was copied.");
    return ok;
}

static void print_parcels(const gathering *job)
{
    say_line(GOOD, "Copied %s to %s%s", counted(job->count, "module", "modules"), job->folder, job->count ? ":" : ".");
    grid rows = {.indent = 2};
    for (const parcel *item = job->parcels; item < job->parcels + job->count; item++) {
        grid_add(&rows, PLAIN, "%s", item->module->name);
        grid_add(&rows, PLAIN, "%s", item->module->version);
        grid_add(&rows, FAINT, "%s", item->target);
        grid_end_row(&rows);
    }
    grid_print(&rows);
}

static json_t *json_outcome(const gathering *job, bool delivered)
{
    json_t *modules = json_array();
    for (size_t i = 0; delivered && i < job->count; i++) {
        json_t *entry = json_module_info(job->parcels[i].module);
        json_object_set_new(entry, "copy", json_text(job->parcels[i].target));
        json_array_append_new(modules, entry);
    }
    return json_pack("{sb so sO}", "ok", delivered, "modules", modules, "unopenable", job->unopenable);
}

static int gather(invocation *call)
{
    sheaf_error *error = NULL;
    if (!get_catalog(call, &error))
        return failure(error);
    gathering job = {option_value(call, "output"), .unopenable = json_array()};
    int worst = STATUS_WELL;
    for (char **path = call->operands; *path; path++) {
        int status = add_needs(call, &job, *path);
        worst = MAX(worst, status);
    }
    if (worst == STATUS_WELL && !deliver(&job))
        worst = STATUS_TROUBLE;
    else if (worst != STATUS_WELL)
        complain("nothing was copied, since not every document can be opened");
    if (worst == STATUS_FINDING)
        advise_on_folders(call);
    if (call->json)
        print_json(json_outcome(&job, worst == STATUS_WELL));
    else if (worst == STATUS_WELL)
        print_parcels(&job);
    json_decref(job.unopenable);
    free(job.parcels);
    return worst;
}

const command gather_command = {
    .name = "gather",
    .usage = "DOC... -o DIR",
    .summary = "Copy just the modules that some documents need",
    .details = "Imports and superclasses come along, and packages are copied whole. If one of\n"
               "the documents cannot be opened, nothing is copied.",
    .least = 1,
    .most = INT_MAX,
    .options = (const command_option[]){{"output", 'o', "DIR", "the folder to copy into", .required = true},
                                        {"exact", .help = "accept only the recorded versions of modules"},
                                        {0}},
    .searches = true,
    .has_json = true,
    .takes_documents = true,
    .run = gather,
};
