/* sheaf check: will these documents open here? */
#include "cli/output/grid.h"
#include "cli/output/need_lists.h"
#include "cli/output/reports.h"
#include "cli/output/unreached_objects.h"
#include "cli/setup.h"
#include "cli/trial/rehearsal.h"

#include <stdlib.h>
#include <string.h>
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

/* Opening also finds the values and references that do not fit, but minds no damaged attachment. */
static sheaf_report *check_objects(command_invocation *invocation, const char *path, unsigned flags,
                                   sheaf_error **error)
{
    sheaf_doc *doc = open_document(invocation, path, 0, error);
    sheaf_report *report = doc ? sheaf_doc_check(doc, invocation->catalog, path, flags, error) : NULL;
    sheaf_doc_close(doc);
    return report;
}

static bool has_failed(const json_t *opening)
{
    return json_is_false(json_object_get(opening, "ok"));
}

static void print_failures(const sheaf_report *report, const json_t *opening)
{
    print_line(BAD, "%s does not open:", sheaf_report_document(report));
    size_t i, k;
    const json_t *failure, *line;
    json_array_foreach(json_object_get(opening, "failures"), i, failure)
    {
        const char *name = json_string_value(json_object_get(failure, "name"));
        const char *status = json_string_value(json_object_get(failure, "status"));
        print_text(PLAIN, "  ");
        if (name[0])
            print_text(PLAIN, "%s %s%s: ", name, strcmp(status, "failed") == 0 ? "" : "is ", status);
        print_line(PLAIN, "%s", json_string_value(json_object_get(failure, "reason")));
        json_array_foreach(json_object_get(failure, "advice"), k, line)
            print_line(PLAIN, "    %s", json_string_value(line));
    }
}

static void print_opening(const command_invocation *invocation, const json_t *opening)
{
    const json_t *untried = json_object_get(opening, "untried"), *name;
    if (json_array_size(untried) == 0) {
        if (!has_failed(opening))
            print_line(GOOD, "  It was opened.");
        return;
    }
    print_text(WARNING, "  Not tried, for want of the application%s:",
               option_value(invocation, "host") ? "'s own code" : ", which --host names");
    size_t i;
    json_array_foreach(untried, i, name) print_text(WARNING, " %s", json_string_value(name));
    end_line();
}

static void print_json_answer(const sheaf_report *report, const deep_results *deep, json_t *opening, bool ok)
{
    json_t *answer = json_report(report);
    json_object_set_new(answer, "ok", json_boolean(ok));
    if (deep->files) {
        json_object_set_new(answer, "findings", json_findings(deep->files));
        json_object_set(answer, "unreached", deep->unreached);
    }
    if (opening)
        json_object_set(answer, "opening", opening);
    print_json(answer);
}

static void print_answer(const sheaf_report *report, const deep_results *deep, const json_t *opening)
{
    if (has_failed(opening))
        print_failures(report, opening);
    else
        print_report(report);
    if (deep->files)
        print_findings(deep->files);
    print_unreached(deep->unreached);
    print_loads(report);
}

/* `opening` may be NULL. */
static bool check_needs(command_invocation *invocation, sheaf_report *report, const char *path, json_t *opening,
                        sheaf_error **error)
{
    sheaf_runtime *runtime =
        sheaf_runtime_new(&(sheaf_options){.answer = answer_as_rehearsed, .context = opening}, error);
    bool ok = runtime && examine_needs(invocation, runtime, report, path, NULL, error);
    sheaf_runtime_unref(runtime);
    json_object_del(opening, "answers");
    return ok;
}

/* Sets `*lacks_modules` if a class is missing, and counts the document unless more than a link or a requirement is
 * wrong. */
static int check_one(command_invocation *invocation, const char *path, bool *lacks_modules, int *openable_count)
{
    sheaf_error *error = NULL;
    unsigned flags = option_value(invocation, "exact") ? SHEAF_OPEN_EXACT : 0;
    sheaf_report *report;
    deep_results deep = {0};
    if (option_value(invocation, "deep"))
        report = check_deeply(invocation, path, flags, &deep, &error);
    else if (option_value(invocation, "load"))
        report = check_objects(invocation, path, flags, &error);
    else
        report = check_document(invocation, path, flags, &error);
    json_t *opening = NULL;
    if (report && option_value(invocation, "load") && sheaf_report_ok(report))
        opening = rehearse_opening(
            &(rehearsal){invocation, path, flags, report, timeout_of(invocation, SHEAF_TRIAL_SECONDS)});
    if (!report || !check_needs(invocation, report, path, opening, &error)) {
        json_decref(opening);
        sheaf_findings_free(deep.files);
        json_decref(deep.unreached);
        sheaf_report_free(report);
        if (invocation->json)
            print_json(json_pack("{so sb s[] s[] so}", "document", json_text(path), "ok", false, "classes", "load",
                                 "error", json_text(sheaf_error_message(error))));
        return report_input_error(path, error);
    }
    bool is_sound = sheaf_report_ok(report) && !has_failed(opening) && (!deep.files || findings_are_ok(deep.files));
    bool ok = is_sound && needs_are_ok(report);
    *openable_count += is_sound;
    if (invocation->json)
        print_json_answer(report, &deep, opening, ok);
    else
        print_answer(report, &deep, opening);
    if (opening && !invocation->json)
        print_opening(invocation, opening);
    if (!invocation->json)
        advise_on_links(report);
    json_decref(opening);
    sheaf_findings_free(deep.files);
    json_decref(deep.unreached);
    for (size_t i = 0; i < sheaf_report_class_count(report); i++)
        *lacks_modules |= sheaf_report_class_at(report, i)->status == SHEAF_STATUS_MISSING;
    sheaf_report_free(report);
    return ok ? STATUS_WELL : STATUS_FINDING;
}

static int check(command_invocation *invocation)
{
    if (timeout_of(invocation, SHEAF_TRIAL_SECONDS) == 0)
        return STATUS_USAGE;
    sheaf_error *error = NULL;
    if (!get_search(invocation, &error))
        return report_error(error);
    sheaf_search_allow_sources(invocation->search, option_value(invocation, "sources") != NULL);
    if (!get_strict_catalog(invocation, &error))
        return report_error(error);
    int worst = STATUS_WELL, openable_count = 0;
    bool lacks_modules = false;
    for (char **path = invocation->operands; *path; path++) {
        int status = check_one(invocation, *path, &lacks_modules, &openable_count);
        worst = MAX(worst, status);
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
    .details = "Without --load no module's code runs, and of a zip or a folder only the manifest\n"
               "is read. Without --host, the application's own classes are taken as present, but\n"
               "not its libraries and symbols.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options = (const command_option[]){{"deep", .help = "read every object and attachment too"},
                                        {"exact", .help = "accept only the recorded versions of modules"},
                                        {"load", .help = "really open it in a child process, which runs the modules"},
                                        {"sources", .help = "the application compiles source packages"},
                                        {"timeout", 0, "SECONDS",
                                         .help = "how long --load waits for progress; 10 unless told"},
                                        LINKS_OPTION,
                                        {0}},
    .searches = true,
    .has_json = true,
    .takes_documents = true,
    .run = check,
};
