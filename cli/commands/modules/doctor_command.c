/* sheaf doctor: a trial of each module. */
#include "cli/allocation.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct trial_series {
    command_invocation *invocation;
    sheaf_trial_options options;
    sheaf_findings *findings; /* what the catalog knows without running anything */
    bool only_retries;
    size_t count, faulty; /* the modules tried so far, and those of them with a fault */

    /* Of the module at hand: */
    json_t *results;
    sheaf_trial_result worst;
} trial_series;

static text_style style_of(sheaf_trial_result result)
{
    if (result == SHEAF_TRIAL_PASSED)
        return GOOD;
    return result == SHEAF_TRIAL_SKIPPED || result == SHEAF_TRIAL_CAUTION ? WARNING : BAD;
}

static void add_result(void *context, sheaf_trial_result result, const char *message)
{
    trial_series *series = context;
    if (result != SHEAF_TRIAL_CAUTION)
        series->worst = MAX(series->worst, result);
    if (series->invocation->json) {
        json_array_append_new(series->results, json_pack("{ss so}", "result", sheaf_trial_result_name(result),
                                                         "message", json_text(message)));
        return;
    }
    print_text(style_of(result), "  %-11s", sheaf_trial_result_name(result));
    print_line(PLAIN, "%s", message);
}

/* A trial cannot tell whether what a module lacks would come from the application or is missing. The catalog can, so
 * its findings count as results. Unmet imports count only if the application is known. */
static void add_findings(trial_series *series, const sheaf_module_info *module)
{
    const sheaf_finding *finding;
    for (size_t i = 0; (finding = sheaf_findings_at(series->findings, i)); i++) {
        bool counts = finding->kind == SHEAF_FINDING_UNLOADABLE ||
                      (finding->kind == SHEAF_FINDING_IMPORT && series->options.host);
        if (!counts || finding->module_count == 0)
            continue;
        if (strcmp(sheaf_finding_module_at(finding, 0)->path, module->path) == 0)
            add_result(series, SHEAF_TRIAL_UNLOADABLE, finding->message);
    }
}

static int retry_module(const trial_series *series, const sheaf_module_info *module)
{
    sheaf_error *error = NULL;
    if (!sheaf_trial_forget(module, &error))
        return report_error(error);
    if (series->invocation->json)
        print_json(json_module_info(module));
    else
        print_line(PLAIN, "Nothing is held against %s now, so it runs at the next need.", module->path);
    return STATUS_WELL;
}

static int try_module(trial_series *series, const sheaf_module_info *module)
{
    if (series->only_retries)
        return retry_module(series, module);
    if (!series->invocation->json) {
        print_text(BOLD, "%s%s%s", module->name, module->name[0] ? " " : "(no module)", module->version);
        print_line(FAINT, "  %s", module->path);
    }
    series->results = json_array();
    series->worst = SHEAF_TRIAL_PASSED;
    add_findings(series, module);
    sheaf_error *error = NULL;
    bool is_explained = module->fault[0] && series->worst != SHEAF_TRIAL_PASSED;
    if (!is_explained && !sheaf_trial_run(module, &series->options, add_result, series, &error)) {
        json_decref(series->results);
        return report_error(error);
    }
    bool ok = series->worst <= SHEAF_TRIAL_SKIPPED;
    series->count++;
    if (!ok)
        series->faulty++;
    if (series->invocation->json) {
        json_t *line = json_module_info(module);
        json_object_update_new(line, json_pack("{sb sO}", "ok", ok, "results", series->results));
        print_json(line);
    }
    json_decref(series->results);
    if (ok && !sheaf_trial_forget(module, &error))
        return report_error(error);
    return ok ? STATUS_WELL : STATUS_FINDING;
}

/* Passes over the application's own modules, and plain libraries that lie in the folders for modules to use. */
static int try_all(trial_series *series)
{
    int worst = STATUS_WELL;
    for (const sheaf_module_info **each = all_modules(series->invocation->catalog); *each; each++) {
        if ((*each)->origin == SHEAF_ORIGIN_HOST || (*each)->origin == SHEAF_ORIGIN_LINKED ||
            strstr((*each)->fault, "no SHEAF_MODULE"))
            continue;
        int status = try_module(series, *each);
        worst = MAX(worst, status);
    }
    return worst;
}

static int try_named(trial_series *series)
{
    int worst = STATUS_WELL;
    for (char **operand = series->invocation->operands; *operand; operand++) {
        int status;
        const sheaf_module_info *module = find_module(series->invocation, *operand, &status);
        if (module)
            status = try_module(series, module);
        sheaf_module_info_unref(module);
        worst = MAX(worst, status);
    }
    return worst;
}

static bool prepare_trials(trial_series *series, sheaf_error **error)
{
    command_invocation *invocation = series->invocation;
    if (!get_search(invocation, error))
        return false;
    for (char **operand = invocation->operands; *operand; operand++)
        if (is_module_path(*operand))
            sheaf_search_add_file(invocation->search, *operand, NULL); /* a failure shows when its turn comes */
    sheaf_search_allow_sources(invocation->search, true);
    size_t count = 0;
    while (sheaf_search_folder(invocation->search, count))
        count++;
    const char **folders = free_at_exit(calloc(count + 1, sizeof *folders));
    for (size_t i = 0; i < count; i++)
        folders[i] = sheaf_search_folder(invocation->search, i);
    const char **preferred = free_at_exit(calloc(invocation->given_count + 1, sizeof *preferred));
    for (size_t i = 0; option_at(invocation, "prefer", i); i++)
        preferred[i] = option_at(invocation, "prefer", i);
    series->options.host = option_value(invocation, "host");
    series->options.flags = SHEAF_TRIAL_THOROUGH;
    series->options.folders = folders;
    series->options.preferred = preferred;
    if (!get_catalog(invocation, error))
        return false;
    series->findings = sheaf_catalog_conflicts(invocation->catalog, error);
    return series->findings != NULL;
}

static bool parse_seconds(const char *text, double *seconds)
{
    char *end;
    *seconds = strtod(text, &end);
    return *seconds > 0 && *end == '\0';
}

static int doctor(command_invocation *invocation)
{
    trial_series series = {.invocation = invocation, .only_retries = option_value(invocation, "retry") != NULL};
    const char *seconds = option_value(invocation, "timeout");
    if (seconds && !parse_seconds(seconds, &series.options.seconds))
        return misuse(invocation, "--timeout needs a number of seconds above 0, not \"%s\"", seconds);
    sheaf_error *error = NULL;
    if (!prepare_trials(&series, &error))
        return report_error(error);
    int status;
    if (invocation->operand_count > 0)
        status = try_named(&series);
    else
        status = try_all(&series);
    if (!invocation->json && !series.only_retries)
        print_line(series.faulty ? BAD : GOOD, "Tried %s: %zu with faults.", counted(series.count, "module", "modules"),
                   series.faulty);
    if (!invocation->operand_count)
        advise_on_folders(invocation);
    sheaf_findings_free(series.findings);
    return status;
}

const command doctor_command = {
    .name = "doctor",
    .usage = "[MODULE...]",
    .summary = "Load each module in a child process, and try its classes",
    .details = "Each class is made, saved and reopened, also with other values than its\n"
               "defaults, and bytes that no field declares are named. This runs the modules'\n"
               "code. Subclasses of the application's classes need --host.\n"
               "A module that passes is no longer refused for an earlier crash.",
    .max_operands = INT_MAX,
    .options =
        (const command_option[]){
            {"timeout", 0, "SECONDS", .help = "the limit for each module; 10 unless told"},
            {"retry", .help = "run nothing; only let applications try the modules again after a crash"},
            {0}},
    .searches = true,
    .has_json = true,
    .run = doctor,
};
