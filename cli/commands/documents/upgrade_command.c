/* sheaf upgrade: each document is migrated in a process of its own, so that a hook which crashes stops no other. */
#include "cli/allocation.h"
#include "cli/documents/document_walk.h"
#include "cli/documents/migrating.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum upgrade_result {
    RESULT_CRASHED, /* until the child says otherwise */
    RESULT_CURRENT,
    RESULT_UPGRADED,
    RESULT_REFUSED, /* for the lack of a class, or by a hook */
    RESULT_FAILED,  /* it cannot be read or written */
    RESULT_COUNT
} upgrade_result;

/* In memory that the child shares. */
typedef struct upgrade_outcome {
    upgrade_result result;
    char reason[4096];
} upgrade_outcome;

typedef struct upgrade_run {
    command_invocation *invocation;
    bool is_dry;
    upgrade_outcome *outcome;
    size_t counts[RESULT_COUNT];
} upgrade_run;

/* ---- In the child ---- */

static bool is_hosts_own(const sheaf_manifest *manifest, const sheaf_report_class *entry)
{
    const sheaf_shape *shape;
    for (size_t i = 0; (shape = sheaf_manifest_shape(manifest, i)); i++) {
        const sheaf_provider *provider = sheaf_shape_provider(shape, 0);
        if (provider->is_host && strcmp(provider->name, entry->module) == 0 &&
            strcmp(provider->vendor, entry->vendor) == 0)
            return true;
    }
    return false;
}

/* Without --host, objects of the application's own classes are placeholders, and are saved as they were. */
static bool check_has_classes(const upgrade_run *run, const sheaf_manifest *manifest, const sheaf_doc *doc,
                              sheaf_error **error)
{
    bool has_host = option_value(run->invocation, "host") != NULL;
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(sheaf_doc_report(doc), i)); i++)
        if (entry->status > SHEAF_STATUS_MOVED && (has_host || !is_hosts_own(manifest, entry)))
            return sheaf_fail(error, "%s", hole_words(entry));
    return true;
}

static bool discard_bytes(void *context, const void *bytes, size_t size, sheaf_error **error)
{
    (void)context, (void)bytes, (void)size, (void)error;
    return true;
}

/* In its own form. Objects that the root did not reach stay; otherwise what a migration has let go of is dropped. */
static bool save_upgraded(const upgrade_run *run, const char *path, unsigned file_form, sheaf_doc *stored,
                          sheaf_doc *doc, sheaf_error **error)
{
    size_t count = sheaf_doc_count(stored);
    if (!sheaf_doc_collect(stored, error))
        return false;
    unsigned flags = sheaf_doc_count(stored) < count ? SHEAF_SAVE_UNREACHABLE : 0;
    sheaf_save_options options = {.path = path, .flags = flags | file_form};
    if (run->is_dry) /* the hooks of a save may refuse too */
        options =
            (sheaf_save_options){.write = discard_bytes, .flags = flags | SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED};
    if (!sheaf_doc_save_with(doc, &options, error))
        return false;
    warn_of_findings(path, sheaf_doc_save_findings(doc));
    return true;
}

static upgrade_result result_of_error(const sheaf_error *error)
{
    sheaf_code code = sheaf_error_code(error);
    return code == SHEAF_ERROR_UNRESOLVED || code == SHEAF_ERROR_HOOK ? RESULT_REFUSED : RESULT_FAILED;
}

/* The documents stay open, since the process ends with this. */
static upgrade_result upgrade_here(const upgrade_run *run, const char *path, const sheaf_manifest *manifest,
                                   sheaf_error **error)
{
    sheaf_runtime *plain = sheaf_runtime_new(NULL, error); /* in which even the host's classes are as stored */
    sheaf_doc *stored = plain ? sheaf_doc_open(plain, path, NULL, SHEAF_OPEN_NO_MODULES, error) : NULL;
    sheaf_doc *doc = stored ? sheaf_doc_open(run->invocation->runtime, path, NULL, SHEAF_OPEN_PARTIAL, error) : NULL;
    if (!doc)
        return result_of_error(*error);
    if (!check_has_classes(run, manifest, doc, error))
        return RESULT_REFUSED;
    if (!was_migrated(stored, doc))
        return RESULT_CURRENT;
    if (!check_needs_no_host_code(stored, doc, error))
        return RESULT_REFUSED;
    if (!save_upgraded(run, path, sheaf_manifest_form(manifest), stored, doc, error))
        return result_of_error(*error);
    return RESULT_UPGRADED;
}

/* ---- In the command ---- */

static void set_outcome(upgrade_outcome *outcome, upgrade_result result, const char *reason)
{
    snprintf(outcome->reason, sizeof outcome->reason, "%s", reason);
    outcome->result = result;
}

static void upgrade_in_child(const upgrade_run *run, const char *path, const sheaf_manifest *manifest)
{
    set_outcome(run->outcome, RESULT_CRASHED, "a module ended the process that was migrating it");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO); /* what a module prints is no part of the answer */
        sheaf_error *error = NULL;
        upgrade_result result = upgrade_here(run, path, manifest, &error);
        set_outcome(run->outcome, result, error ? sheaf_error_message(error) : "");
        fflush(NULL);
        _exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        set_outcome(run->outcome, RESULT_FAILED, format("cannot run a process for it: %s", strerror(errno)));
    else if (WIFSIGNALED(status) && run->outcome->result == RESULT_CRASHED)
        set_outcome(run->outcome, RESULT_CRASHED,
                    format("the process that was migrating it died: %s", strsignal(WTERMSIG(status))));
}

static void print_outcome(const upgrade_run *run, const char *path)
{
    static const char *const names[] = {[RESULT_CRASHED] = "crashed",
                                        [RESULT_CURRENT] = "current",
                                        [RESULT_UPGRADED] = "upgraded",
                                        [RESULT_REFUSED] = "refused",
                                        [RESULT_FAILED] = "failed"};
    upgrade_outcome *outcome = run->outcome;
    if (run->invocation->json) {
        print_json(json_pack("{so ss sb so}", "document", json_text(path), "result", names[outcome->result], "saved",
                             outcome->result == RESULT_UPGRADED && !run->is_dry, "reason", json_text(outcome->reason)));
    } else if (outcome->result == RESULT_UPGRADED) {
        print_line(GOOD, "%s %s", run->is_dry ? "Would upgrade" : "Upgraded", path);
    } else if (outcome->result != RESULT_CURRENT) {
        char *rest = outcome->reason;
        complain("%s is not upgraded: %s", path, strsep(&rest, "\n"));
        while (rest)
            advise("%s", strsep(&rest, "\n"));
    }
}

static void upgrade_one(void *context, const char *path, const sheaf_manifest *manifest, const sheaf_error *error)
{
    upgrade_run *run = context;
    if (manifest)
        upgrade_in_child(run, path, manifest);
    else
        set_outcome(run->outcome, RESULT_FAILED, sheaf_error_message(error));
    run->counts[run->outcome->result]++;
    print_outcome(run, path);
}

static int sum_up(const upgrade_run *run)
{
    const size_t *counts = run->counts;
    size_t left = counts[RESULT_CRASHED] + counts[RESULT_REFUSED] + counts[RESULT_FAILED];
    if (!run->invocation->json)
        print_line(BOLD, "Of %s: %zu %s, %zu up to date, %zu left for a problem.",
                   counted(counts[RESULT_UPGRADED] + counts[RESULT_CURRENT] + left, "document", "documents"),
                   counts[RESULT_UPGRADED], run->is_dry ? "to upgrade" : "upgraded", counts[RESULT_CURRENT], left);
    if (counts[RESULT_REFUSED] > 0 && !run->invocation->json) {
        advise_on_folders(run->invocation);
        if (!option_value(run->invocation, "host"))
            advise("Subclasses of the application's classes need --host EXECUTABLE.");
    }
    if (counts[RESULT_FAILED] > 0)
        return STATUS_TROUBLE;
    return left > 0 ? STATUS_FINDING : STATUS_WELL;
}

static int upgrade(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    if (!get_catalog(invocation, &error) || !use_modules(invocation, &error))
        return report_error(error);
    sheaf_catalog *scanned = sheaf_runtime_catalog(invocation->runtime, &error); /* once, for all the children */
    if (!scanned)
        return report_error(error);
    sheaf_catalog_unref(scanned);
    upgrade_run run = {invocation, .is_dry = option_value(invocation, "dry-run") != NULL};
    run.outcome = mmap(NULL, sizeof *run.outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (run.outcome == MAP_FAILED)
        return report_errno("cannot share memory");
    signal(SIGCHLD, SIG_DFL); /* if it came ignored, no child could be waited for */
    each_document(invocation, "Upgrading", upgrade_one, &run);
    munmap(run.outcome, sizeof *run.outcome);
    return sum_up(&run);
}

const command upgrade_command = {
    .name = "upgrade",
    .usage = "PATH...",
    .summary = "Migrate documents with the installed modules, and save them",
    .details = "PATH is a document, or a folder to search for them. This runs the modules' code.\n"
               "A document is saved only if it was migrated, in its own form and in one step.\n"
               "With --host, the application's classes stand in, though it is never run.",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options = (const command_option[]){{"dry-run", 'n', .help = "migrate in memory, and write nothing"}, {0}},
    .searches = true,
    .has_json = true,
    .run = upgrade,
};
