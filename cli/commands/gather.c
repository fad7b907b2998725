/* sheaf gather: a folder with just the modules that some documents need. */
#include "cli/grid.h"
#include "cli/memory.h"
#include "cli/reports.h"
#include "cli/setup.h"
#include "cli/tree.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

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

/* Only a copy of the same version of the same module may be replaced. */
static bool may_take(const gathering *job, const parcel *item, const char *target)
{
    for (const parcel *earlier = job->parcels; earlier < item; earlier++)
        if (strcmp(earlier->target, target) == 0)
            return false;
    struct stat facts;
    if (lstat(target, &facts) != 0)
        return true;
    const sheaf_module_info *there = sheaf_module_info_read(target, NULL), *module = item->module;
    bool same = there && strcmp(there->name, module->name) == 0 && strcmp(there->vendor, module->vendor) == 0 &&
                strcmp(there->version, module->version) == 0;
    sheaf_module_info_unref(there);
    return same;
}

/* Its own name, or else Name-2.so, Name-3.so and so on. */
static const char *choose_target(const gathering *job, const parcel *item)
{
    const char *name = basename(item->module->path), *extension = strrchr(name, '.');
    extension = extension ? extension : "";
    const char *target = format("%s/%s", job->folder, name);
    for (int number = 2; !may_take(job, item, target); number++)
        target = format("%s/%.*s-%d%s", job->folder, (int)(strlen(name) - strlen(extension)), name, number, extension);
    return target;
}

/* All are copied before the first is put in place. */
static bool deliver(gathering *job)
{
    const char *staging = make_folder(job->folder) ? make_staging_folder(job->folder) : NULL;
    if (!staging)
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < job->count; i++) {
        job->parcels[i].target = choose_target(job, &job->parcels[i]);
        ok = copy_tree(job->parcels[i].module->path, format("%s/%zu", staging, i));
    }
    for (size_t i = 0; ok && i < job->count; i++)
        ok = swap_into_place(format("%s/%zu", staging, i), job->parcels[i].target);
    return remove_tree(staging) && ok;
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
    .run = gather,
};
