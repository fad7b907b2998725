/* sheaf check: will these documents open here? */
#include "cli/output/grid.h"
#include "cli/output/reports.h"
#include "cli/output/unreached_objects.h"
#include "cli/setup.h"

#include <sys/param.h>

static void print_loads(const sheaf_report *report)
{
    grid rows = {.indent = 4};
    const sheaf_report_module *module;
    for (size_t i = 0; (module = sheaf_report_load_at(report, i)); i++) {
        grid_add(&rows, PLAIN, "%s", module->module);
        grid_add(&rows, PLAIN, "%s", module->version);
        grid_add(&rows, FAINT, "%s", module->path);
        grid_end_row(&rows);
    }
    if (rows.count > 0)
        print_line(PLAIN, sheaf_report_ok(report) ? "  It would load:" : "  Its other classes would load:");
    grid_print(&rows);
}

/* What only reading everything shows. */
typedef struct deep_results {
    sheaf_findings *files;
    json_t *unreached;
} deep_results;

static sheaf_report *check_deeply(command_invocation *invocation, const char *path, unsigned flags, deep_results *deep,
                                  sheaf_error **error)
{
    sheaf_doc *doc = open_document(invocation, path, 0, error);
    if (!doc)
        return NULL;
    deep->files = sheaf_doc_examine_files(doc, error);
    sheaf_report *report = deep->files ? sheaf_doc_check(doc, invocation->catalog, path, flags, error) : NULL;
    if (report)
        deep->unreached = collect_unreached(doc, error);
    sheaf_doc_close(doc);
    if (deep->unreached)
        return report;
    sheaf_findings_free(deep->files);
    sheaf_report_free(report);
    return NULL;
}

static void print_json_answer(const sheaf_report *report, const deep_results *deep, bool ok)
{
    json_t *answer = json_report(report);
    json_object_set_new(answer, "ok", json_boolean(ok));
    if (deep->files) {
        json_object_set_new(answer, "findings", json_findings(deep->files));
        json_object_set(answer, "unreached", deep->unreached);
    }
    print_json(answer);
}

static void print_answer(const sheaf_report *report, const deep_results *deep)
{
    print_report(report);
    if (deep->files)
        print_findings(deep->files);
    print_unreached(deep->unreached);
    print_loads(report);
}

/* Sets `*lacks_modules` if a class is missing. */
static int check_one(command_invocation *invocation, const char *path, bool *lacks_modules)
{
    sheaf_error *error = NULL;
    unsigned flags = option_value(invocation, "exact") ? SHEAF_OPEN_EXACT : 0;
    sheaf_report *report;
    deep_results deep = {0};
    if (option_value(invocation, "deep"))
        report = check_deeply(invocation, path, flags, &deep, &error);
    else
        report = check_document(invocation, path, flags, &error);
    if (!report) {
        if (invocation->json)
            print_json(json_pack("{so sb s[] s[] so}", "document", json_text(path), "ok", false, "classes", "load",
                                 "error", json_text(sheaf_error_message(error))));
        return report_input_error(path, error);
    }
    bool ok = sheaf_report_ok(report) && (!deep.files || findings_are_ok(deep.files));
    if (invocation->json)
        print_json_answer(report, &deep, ok);
    else
        print_answer(report, &deep);
    sheaf_findings_free(deep.files);
    json_decref(deep.unreached);
    for (size_t i = 0; i < sheaf_report_class_count(report); i++)
        *lacks_modules |= sheaf_report_class_at(report, i)->status == SHEAF_STATUS_MISSING;
    sheaf_report_free(report);
    return ok ? STATUS_WELL : STATUS_FINDING;
}

static int check(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    if (!get_strict_catalog(invocation, &error))
        return report_error(error);
    int worst = STATUS_WELL, openable_count = 0;
    bool lacks_modules = false;
    for (char **path = invocation->operands; *path; path++) {
        int status = check_one(invocation, *path, &lacks_modules);
        worst = MAX(worst, status);
        openable_count += status == STATUS_WELL;
    }
    if (!invocation->json && invocation->operand_count > 1) {
        end_line();
        print_line(BOLD, "%d of %d documents can be opened.", openable_count, invocation->operand_count);
    }
    if (!invocation->json && lacks_modules)
        advise_on_folders(invocation);
    return worst;
}

const command check_command = {
    .name = "check",
    .usage = "DOC...",
    .summary = "Tell whether documents will open here, and what is lacking",
    .details = "No module's code runs. Of a zip or a folder only the manifest is read, however\n"
               "many objects it has. Without --host, the application's own classes are taken as\n"
               "present.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options = (const command_option[]){{"deep", .help = "read every object and attachment too"},
                                        {"exact", .help = "accept only the recorded versions of modules"},
                                        {0}},
    .searches = true,
    .has_json = true,
    .takes_documents = true,
    .run = check,
};
