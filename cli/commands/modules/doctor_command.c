/* sheaf doctor: a trial of each module. */
#include "cli/allocation.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct examination {
    invocation *call;
    sheaf_trial_options options;
    sheaf_findings *findings; /* what the catalog knows without running anything */
    size_t count, faulty;

    json_t *results; /* of the module at hand */
    sheaf_trial_result worst;
} examination;

static void add_result(void *context, sheaf_trial_result result, const char *message)
{
    examination *job = context;
    job->worst = MAX(job->worst, result);
    if (job->call->json) {
        json_array_append_new(job->results, json_pack("{ss so}", "result", sheaf_trial_result_name(result), "message",
                                                      json_text(message)));
        return;
    }
    style look = result == SHEAF_TRIAL_PASSED ? GOOD : result == SHEAF_TRIAL_SKIPPED ? WARNING : BAD;
    say(look, "  %-11s", sheaf_trial_result_name(result));
    say_line(PLAIN, "%s", message);
}

/* The trial cannot tell what the application would bring from what nobody has; the catalog can. */
static void add_findings(examination *job, const sheaf_module_info *module)
{
    const sheaf_finding *found;
    for (size_t i = 0; !module->fault[0] && (found = sheaf_findings_at(job->findings, i)); i++)
        if ((found->kind == SHEAF_FINDING_UNLOADABLE || (found->kind == SHEAF_FINDING_IMPORT && job->options.host)) &&
            found->module_count > 0 && strcmp(sheaf_finding_module_at(found, 0)->path, module->path) == 0)
            add_result(job, SHEAF_TRIAL_UNLOADABLE, found->message);
}

static int examine(examination *job, const sheaf_module_info *module)
{
    if (!job->call->json) {
        say(BOLD, "%s%s%s", module->name, module->name[0] ? " " : "(no module)", module->version);
        say_line(FAINT, "  %s", module->path);
    }
    job->results = json_array();
    job->worst = SHEAF_TRIAL_PASSED;
    add_findings(job, module);
    sheaf_error *error = NULL;
    bool tried = sheaf_trial_run(module, &job->options, add_result, job, &error);
    bool ok = job->worst <= SHEAF_TRIAL_SKIPPED;
    job->count += tried;
    job->faulty += tried && !ok;
    if (tried && job->call->json) {
        json_t *line = json_module_info(module);
        json_object_update_new(line, json_pack("{sb sO}", "ok", ok, "results", job->results));
        print_json(line);
    }
    json_decref(job->results);
    return !tried ? failure(error) : ok ? STATUS_WELL : STATUS_FINDING;
}

/* A library that lies among the modules for their use is not one that went wrong. */
static int examine_all(examination *job)
{
    int worst = STATUS_WELL;
    for (const sheaf_module_info **each = keep(sheaf_catalog_modules(job->call->catalog, NULL)); *each; each++) {
        if ((*each)->origin == SHEAF_ORIGIN_HOST || (*each)->origin == SHEAF_ORIGIN_LINKED ||
            strstr((*each)->fault, "no SHEAF_MODULE"))
            continue;
        int status = examine(job, *each);
        worst = MAX(worst, status);
    }
    return worst;
}

static int examine_named(examination *job)
{
    int worst = STATUS_WELL;
    for (char **operand = job->call->operands; *operand; operand++) {
        int status;
        const sheaf_module_info *module = find_module(job->call, *operand, &status);
        if (module)
            status = examine(job, module);
        sheaf_module_info_unref(module);
        worst = MAX(worst, status);
    }
    return worst;
}

static bool set_up(examination *job, sheaf_error **error)
{
    invocation *call = job->call;
    if (!get_search(call, error))
        return false;
    for (char **operand = call->operands; *operand; operand++)
        if (is_module_path(*operand))
            sheaf_search_add_file(call->search, *operand, NULL); /* a failure shows when its turn comes */
    sheaf_search_allow_sources(call->search, true);
    size_t count = 0;
    while (sheaf_search_folder(call->search, count))
        count++;
    const char **folders = keep(calloc(count + 1, sizeof *folders));
    for (size_t i = 0; i < count; i++)
        folders[i] = sheaf_search_folder(call->search, i);
    const char **preferred = keep(calloc(call->given_count + 1, sizeof *preferred));
    for (size_t i = 0; option_at(call, "prefer", i); i++)
        preferred[i] = option_at(call, "prefer", i);
    job->options.host = option_value(call, "host");
    job->options.folders = folders;
    job->options.preferred = preferred;
    job->findings = get_catalog(call, error) ? sheaf_catalog_conflicts(call->catalog, error) : NULL;
    return job->findings != NULL;
}

static int doctor(invocation *call)
{
    examination job = {.call = call};
    const char *seconds = option_value(call, "timeout");
    char *end;
    if (seconds && (!((job.options.seconds = strtod(seconds, &end)) > 0) || *end))
        return misuse(call, "--timeout needs a number of seconds above 0, not \"%s\"", seconds);
    sheaf_error *error = NULL;
    if (!set_up(&job, &error))
        return failure(error);
    int status = call->operand_count ? examine_named(&job) : examine_all(&job);
    if (!call->json)
        say_line(job.faulty ? BAD : GOOD, "Tried %s: %zu with faults.", counted(job.count, "module", "modules"),
                 job.faulty);
    if (!call->operand_count)
        advise_on_folders(call);
    sheaf_findings_free(job.findings);
    return status;
}

const command doctor_command = {
    .name = "doctor",
    .usage = "[MODULE...]",
    .summary = "Load each module in a child process, and try its classes",
    .details = "Each class is made, saved and reopened; then the module is unloaded. This runs\n"
               "the modules' code. Subclasses of the application's classes need --host.",
    .most = INT_MAX,
    .options =
        (const command_option[]){{"timeout", 0, "SECONDS", .help = "the limit for each module; 10 unless told"}, {0}},
    .searches = true,
    .has_json = true,
    .run = doctor,
};
