/* sheaf gather: a folder with just the modules that some documents need, and what they link to. */
#include "cli/allocation.h"
#include "cli/distribution/linked_files.h"
#include "cli/distribution/packed.h"
#include "cli/distribution/staging.h"
#include "cli/folders.h"
#include "cli/output/grid.h"
#include "cli/output/need_lists.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct gathered_module {
    const sheaf_module_info *module;
    const char *target; /* the path of its copy, once that is staged */
} gathered_module;

typedef struct gathered_document {
    const char *path;
    const char *place;  /* see linked_file; NULL for one that was named, which has its real path for that */
    const char *folder; /* that holds the named document which led here; or NULL */
} gathered_document;

typedef struct gather_plan {
    const char *folder;
    gathered_module *modules_to_copy;
    size_t count;
    json_t *unopenable; /* the reports of the documents that cannot be opened */

    gathered_document *documents; /* it grows while they are read */
    size_t document_count;
    json_t *document_places; /* by their real paths, so that a circle of links ends */
    linked_files linked;
    json_t *left_out; /* the needs that the folder does not meet */
    bool lacks_links;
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

static void leave_out(gather_plan *plan, const char *document, const sheaf_need *need, const char *reason)
{
    json_array_append_new(plan->left_out, json_pack("{so ss so so so}", "document", json_text(document), "kind",
                                                    sheaf_need_kind_name(need->kind), "name", json_text(need->name),
                                                    "url", json_text(need->url), "reason", json_text(reason)));
    if (need->kind == SHEAF_NEED_REQUIREMENT) {
        complain("warning: %s also requires %s%s%s", document, need->name, need->url[0] ? ", from " : "", need->url);
        return;
    }
    complain("%s: the link to \"%s\" is left out: %s", document, need->name, reason);
    plan->lacks_links = true;
}

/* Gives NULL, or why it cannot be. */
static const char *add_link(gather_plan *plan, gathered_document holder, const sheaf_need *link)
{
    linked_files_claim(&plan->linked, holder.place, link);
    if (link->state != SHEAF_NEED_MET)
        return link->reason;
    const char *source = format("%s", link->path), *place = linked_files_place(&plan->linked, holder.place, link->name);
    if (!place)
        return "its path would not hold in a copy";
    const char *known = json_string_value(json_object_get(plan->document_places, source));
    bool is_document = link->kind == SHEAF_NEED_DOCUMENT;
    if (is_document && known && strcmp(known, place) != 0)
        return format("that document is gathered as %s", known);
    const char *refusal = linked_files_add(&plan->linked, source, place);
    if (!refusal && is_document && !known) {
        json_object_set_new_nocheck(plan->document_places, source, json_string_nocheck(place));
        PUSH(plan->documents, plan->document_count, (gathered_document){source, place, holder.folder});
    }
    return refusal;
}

/* A document that has links goes along, since they start where it lies. Gives NULL, or why it cannot. */
static const char *add_named_document(gather_plan *plan, gathered_document *document)
{
    char *real = strcmp(document->path, "-") == 0 ? NULL : realpath(document->path, NULL);
    if (!real)
        return "the document lies in no folder";
    document->place = free_at_exit(real);
    document->folder = format("%.*s/", (int)(strrchr(real, '/') - real), real);
    json_object_set_new_nocheck(plan->document_places, real, json_string_nocheck(real));
    return linked_files_add(&plan->linked, real, real);
}

static void add_needs(gather_plan *plan, gathered_document document, const sheaf_report *report)
{
    const char *refusal = NULL;
    const sheaf_need *need;
    for (size_t i = 0; (need = sheaf_report_need_at(report, i)); i++) {
        if (need->kind == SHEAF_NEED_REQUIREMENT) {
            leave_out(plan, document.path, need, "Sheaf cannot copy it");
            continue;
        }
        if (!document.place)
            refusal = add_named_document(plan, &document);
        const char *reason = refusal ? refusal : add_link(plan, document, need);
        if (reason)
            leave_out(plan, document.path, need, reason);
    }
    advise_on_links(report);
}

static int add_document(command_invocation *invocation, gather_plan *plan, gathered_document document)
{
    sheaf_error *error = NULL;
    unsigned flags = option_value(invocation, "exact") ? SHEAF_OPEN_EXACT : 0;
    sheaf_report *report = check_document(invocation, document.path, flags, &error);
    if (!report || !examine_needs(invocation, invocation->runtime, report, document.path, document.folder, &error)) {
        sheaf_report_free(report);
        return report_input_error(document.path, error);
    }
    for (const sheaf_module_info **each = modules_to_load(invocation->catalog, report); *each; each++)
        add_module(plan, outermost_package(invocation->catalog, *each));
    bool ok = sheaf_report_ok(report);
    if (ok)
        add_needs(plan, document, report);
    else if (invocation->json)
        json_array_append_new(plan->unopenable, json_report(report));
    else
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
    return linked_files_stage(&plan->linked, area) && staging_commit(area);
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
    if (plan->linked.count > 0)
        print_line(GOOD, "Copied the documents that have links, and what they link to:");
    for (size_t i = 0; i < plan->linked.count; i++)
        print_line(PLAIN, "  %s", plan->linked.files[i].target);
}

static json_t *json_outcome(const gather_plan *plan, bool copied)
{
    json_t *modules = json_array();
    for (size_t i = 0; copied && i < plan->count; i++) {
        json_t *entry = json_module_info(plan->modules_to_copy[i].module);
        json_object_set_new(entry, "copy", json_text(plan->modules_to_copy[i].target));
        json_array_append_new(modules, entry);
    }
    json_t *files = json_array();
    for (size_t i = 0; copied && i < plan->linked.count; i++)
        json_array_append_new(files, json_pack("{so so}", "path", json_text(plan->linked.files[i].source), "copy",
                                               json_text(plan->linked.files[i].target)));
    return json_pack("{sb so so sO sO}", "ok", copied && !plan->lacks_links, "modules", modules, "files", files,
                     "left_out", plan->left_out, "unopenable", plan->unopenable);
}

static int gather(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    if (!get_catalog(invocation, &error))
        return report_error(error);
    gather_plan plan = {option_value(invocation, "output"), .unopenable = json_array(),
                        .document_places = json_object(), .left_out = json_array()};
    for (char **path = invocation->operands; *path; path++)
        PUSH(plan.documents, plan.document_count, (gathered_document){.path = *path});
    int worst = STATUS_WELL;
    for (size_t i = 0; i < plan.document_count; i++) {
        int status = add_document(invocation, &plan, plan.documents[i]);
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
    json_decref(plan.document_places);
    json_decref(plan.left_out);
    linked_files_free(&plan.linked);
    free(plan.documents);
    free(plan.modules_to_copy);
    return MAX(worst, plan.lacks_links ? STATUS_FINDING : STATUS_WELL);
}

const command gather_command = {
    .name = "gather",
    .usage = "DOC... -o DIR",
    .summary = "Copy just the modules and linked files that some documents need",
    .details = "Imports and superclasses come along, and packages are copied whole. If one of\n"
               "the documents cannot be opened, nothing is copied. Documents that have links go\n"
               "into DIR/documents with what they link to, if that lies in their own folder.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options = (const command_option[]){{"output", 'o', "DIR", "the folder to copy into", .required = true},
                                        {"exact", .help = "accept only the recorded versions of modules"},
                                        LINKS_OPTION,
                                        {0}},
    .searches = true,
    .has_json = true,
    .takes_documents = true,
    .run = gather,
};
