#include "cli/trial/rehearsal.h"

#include "cli/allocation.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"
#include "loader/stand_in.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static json_t *json_failure(const char *name, const char *module, const char *vendor, sheaf_status status,
                            const char *reason, json_t *advice)
{
    return json_pack("{so so so ss so so}", "name", json_text(name), "module", json_text(module), "vendor",
                     json_text(vendor), "status", sheaf_status_name(status), "reason", json_text(reason), "advice",
                     advice);
}

static json_t *outcome_new(void)
{
    return json_pack("{s[] s[]}", "failures", "untried");
}

static void add_failure(json_t *outcome, json_t *failure)
{
    json_array_append_new(json_object_get(outcome, "failures"), failure);
}

/* For a failure that no class can be blamed for. */
static void add_general_failure(json_t *outcome, const char *reason)
{
    add_failure(outcome, json_failure("", "", "", SHEAF_STATUS_FAILED, reason, json_array()));
}

/* Its key in an outcome's "answers". */
static const char *key_of(const sheaf_need *requirement)
{
    return give_back_at_exit(sheaf_printable(format("%s\n%s", requirement->name, requirement->url)));
}

/* ---- In the child ---- */

static json_t *json_answers(const sheaf_report *report)
{
    json_t *answers = json_object();
    const sheaf_need *need;
    for (size_t i = 0; (need = sheaf_report_need_at(report, i)); i++)
        if (need->kind == SHEAF_NEED_REQUIREMENT)
            json_object_set_new(answers, key_of(need), json_pack("[io]", (int)need->state, json_text(need->reason)));
    return answers;
}

typedef struct rehearsal_child {
    const rehearsal *wanted;
    size_t module_count; /* only so many of the report's loads may run */
    sheaf_entry host;
    json_t *outcome;
} rehearsal_child;

static bool allow_planned(void *context, const sheaf_module_info *module, sheaf_error **error)
{
    const rehearsal_child *child = context;
    alarm(child->wanted->seconds);
    for (size_t i = 0; i < child->module_count; i++)
        if (strcmp(sheaf_report_load_at(child->wanted->report, i)->path, module->path) == 0)
            return true;
    return sheaf_fail(error, "the application would not load it");
}

static bool put_off_alarm(void *context, double fraction)
{
    (void)fraction;
    alarm(((const rehearsal_child *)context)->wanted->seconds);
    return true;
}

static sheaf_runtime *start_runtime(rehearsal_child *child, sheaf_error **error)
{
    command_invocation *invocation = child->wanted->invocation;
    const char *executable = option_value(invocation, "host");
    if (executable && !stand_in_read(&child->host, executable, NULL, error))
        return NULL;
    sheaf_options options = {.host = executable ? &child->host : NULL,
                             .build_sources = option_value(invocation, "sources") != NULL,
                             .policy = allow_planned,
                             .context = child};
    invocation->runtime = sheaf_runtime_new(&options, error);
    return invocation->runtime && configure_runtime(invocation, error) ? invocation->runtime : NULL;
}

static bool is_hole(const sheaf_report_class *entry)
{
    return entry && entry->status > SHEAF_STATUS_MOVED;
}

static const sheaf_report_class *same_class_in(const sheaf_report *report, const sheaf_report_class *wanted)
{
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(report, i)); i++)
        if (strcmp(entry->name, wanted->name) == 0 && strcmp(entry->module, wanted->module) == 0 &&
            strcmp(entry->vendor, wanted->vendor) == 0)
            return entry;
    return NULL;
}

/* `planned` has the holes that come only from the application's absence. References to their placeholders do not fit,
 * and whether they would otherwise has been foreseen. */
static void judge_class(rehearsal_child *child, const sheaf_report *planned, const sheaf_report_class *entry)
{
    bool is_untried = is_hole(same_class_in(planned, entry)) || entry->status == SHEAF_STATUS_FORBIDDEN ||
                      (entry->status == SHEAF_STATUS_INCOMPATIBLE && !sheaf_report_ok(planned));
    const sheaf_report_class *foreseen = same_class_in(child->wanted->report, entry);
    if (!is_untried)
        add_failure(child->outcome, json_failure(entry->name, entry->module, entry->vendor, entry->status,
                                                 entry->reason, json_advice(entry)));
    else if (foreseen && foreseen->found.module[0])
        json_array_append_new(json_object_get(child->outcome, "untried"), json_text(entry->name));
}

static sheaf_report *plan_here(const rehearsal *wanted, sheaf_runtime *runtime, sheaf_error **error)
{
    sheaf_catalog *catalog = sheaf_runtime_catalog(runtime, error);
    sheaf_manifest *manifest = catalog ? read_manifest(wanted->invocation, wanted->path, error) : NULL;
    return manifest ? sheaf_catalog_check(catalog, manifest, NULL, wanted->flags, error) : NULL;
}

static json_t *advice_to_replace(const sheaf_report_module *module)
{
    return json_pack("[o]",
                     json_text(format("Install another build of %s in place of %s.", module->module, module->path)));
}

/* A module whose classes need the application can still be loaded, and one that only exports must be, to be blamed. */
static void load_the_rest(rehearsal_child *child, sheaf_runtime *runtime)
{
    bool has_failed = json_array_size(json_object_get(child->outcome, "failures")) > 0;
    for (size_t i = 0; i < child->module_count; i++) {
        const sheaf_report_module *module = sheaf_report_load_at(child->wanted->report, i);
        sheaf_error *error = NULL;
        sheaf_runtime_load(runtime, full_module_name(module->vendor, module->module), &error);
        if (has_failed || sheaf_error_code(error) != SHEAF_ERROR_HOOK)
            continue;
        has_failed = true;
        add_failure(child->outcome, json_failure("", module->module, module->vendor, SHEAF_STATUS_FAILED,
                                                 sheaf_error_message(error), advice_to_replace(module)));
    }
}

/* The process ends after this, so nothing is freed: closing and unloading are no part of opening. */
static bool open_and_judge(rehearsal_child *child, sheaf_error **error)
{
    const rehearsal *wanted = child->wanted;
    sheaf_runtime *runtime = start_runtime(child, error);
    const sheaf_report *planned = runtime ? plan_here(wanted, runtime, error) : NULL;
    if (!planned)
        return false;
    sheaf_open_options options = {
        .path = wanted->path, .flags = wanted->flags | SHEAF_OPEN_PARTIAL, .progress = put_off_alarm, .context = child};
    if (strcmp(wanted->path, "-") == 0) {
        options.path = NULL;
        options.bytes = wanted->invocation->input;
        options.size = wanted->invocation->input_size;
    }
    sheaf_doc *doc = sheaf_doc_open_with(runtime, &options, error);
    if (!doc)
        return false;
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(sheaf_doc_report(doc), i)); i++)
        if (is_hole(entry))
            judge_class(child, planned, entry);
    json_object_set_new(child->outcome, "answers", json_answers(sheaf_doc_report(doc)));
    load_the_rest(child, runtime);
    return true;
}

/* A crash should be a plain signal that leaves no core file, and what modules print must not mix with the answer. */
static void keep_to_itself(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGALRM};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        signal(fatal[i], SIG_DFL);
    int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(nowhere, stream);
}

static _Noreturn void be_child(const rehearsal *wanted, size_t module_count, int channel)
{
    keep_to_itself();
    alarm(wanted->seconds);
    rehearsal_child child = {wanted, module_count, .outcome = outcome_new()};
    sheaf_error *error = NULL;
    if (!open_and_judge(&child, &error))
        add_general_failure(child.outcome, sheaf_error_message(error));
    json_dumpfd(child.outcome, channel, 0);
    _exit(EXIT_SUCCESS);
}

/* ---- In the command ---- */

/* NULL if the child did not live to tell, and then `status` is how it ended. */
static json_t *run_child(const rehearsal *wanted, size_t module_count, int *status)
{
    signal(SIGCHLD, SIG_DFL); /* or its status would be lost */
    fflush(NULL);
    int channel = memfd_create("sheaf-check", MFD_CLOEXEC);
    pid_t child = channel < 0 ? -1 : fork();
    if (child < 0)
        exit(report_errno("cannot start a process to open %s", wanted->path));
    if (child == 0)
        be_child(wanted, module_count, channel);
    while (waitpid(child, status, 0) < 0 && errno == EINTR)
        continue;
    lseek(channel, 0, SEEK_SET);
    json_t *outcome = json_loadfd(channel, 0, NULL);
    close(channel);
    return outcome;
}

/* Each module comes after those that it needs, so the one to blame is the last of the fewest with which the child dies.
 * NULL if it dies without any. */
static const sheaf_report_module *find_culprit(const rehearsal *wanted)
{
    size_t low = 0, fatal = sheaf_report_load_count(wanted->report);
    while (low < fatal) {
        size_t count = (low + fatal) / 2;
        int status;
        json_t *outcome = run_child(wanted, count, &status);
        if (outcome)
            low = count + 1;
        else
            fatal = count;
        json_decref(outcome);
    }
    return fatal > 0 ? sheaf_report_load_at(wanted->report, fatal - 1) : NULL;
}

static const char *manner_of_death(const rehearsal *wanted, int status)
{
    if (!WIFSIGNALED(status))
        return "ended the process";
    if (WTERMSIG(status) == SIGALRM)
        return format("was stopped after %u s without progress", wanted->seconds);
    return format("crashed (%s)", strsignal(WTERMSIG(status)));
}

static json_t *outcome_of_death(const rehearsal *wanted, int status)
{
    json_t *outcome = outcome_new();
    const char *manner = manner_of_death(wanted, status);
    const sheaf_report_module *culprit = find_culprit(wanted);
    if (!culprit) {
        add_general_failure(outcome, format("opening %s, even without any module", manner));
        return outcome;
    }
    const char *reason = format("%s %s (%s) %s while the document was being opened", culprit->module, culprit->version,
                                culprit->path, manner);
    add_failure(outcome, json_failure("", culprit->module, culprit->vendor, SHEAF_STATUS_FAILED, reason,
                                      advice_to_replace(culprit)));
    return outcome;
}

json_t *rehearse_opening(const rehearsal *wanted)
{
    int status = 0;
    json_t *outcome = run_child(wanted, sheaf_report_load_count(wanted->report), &status);
    if (!outcome)
        outcome = outcome_of_death(wanted, status);
    json_object_set_new(outcome, "ok", json_boolean(json_array_size(json_object_get(outcome, "failures")) == 0));
    return outcome;
}

sheaf_need_state answer_as_rehearsed(void *outcome, const sheaf_need *requirement, sheaf_error **reason)
{
    const json_t *answer = json_object_get(json_object_get(outcome, "answers"), key_of(requirement));
    sheaf_need_state state = (sheaf_need_state)json_integer_value(json_array_get(answer, 0));
    if (state == SHEAF_NEED_UNMET)
        sheaf_fail(reason, "%s", json_string_value(json_array_get(answer, 1)));
    return state;
}
