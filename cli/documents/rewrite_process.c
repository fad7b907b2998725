#include "cli/documents/rewrite_process.h"

#include "cli/allocation.h"
#include "cli/documents/class_names.h"
#include "cli/documents/migrating.h"
#include "cli/documents/migration_signs.h"
#include "cli/output/reports.h"
#include "cli/output/unreached_objects.h"
#include "cli/setup.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TRAP_SIZE = 1 << 20
};

/* Memory that cannot be read, in the place of the application's tables and protocols. A module may import those, and
 * its document is refused only if it uses one. */
static struct {
    char *start;
    rewrite_outcome *outcome;
} trap;

typedef struct rewrite_child {
    const document_rewriter *rewriter;
    const char *path;
    const sheaf_manifest *manifest;
    sheaf_doc *stored, *doc; /* without modules, and with them; they stay open, since the process ends */
    sheaf_findings *findings;
} rewrite_child;

void set_outcome(rewrite_outcome *outcome, rewrite_result result, const char *words)
{
    size_t length = strnlen(words, sizeof outcome->words - 1);
    *(char *)mempcpy(outcome->words, words, length) = '\0';
    outcome->result = result;
}

/* ---- In the child ---- */

static bool put_off_alarm(void *context, double fraction)
{
    (void)fraction;
    alarm(((const rewrite_child *)context)->rewriter->seconds);
    return true;
}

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

static bool is_about_attachments(const sheaf_report_class *entry)
{
    return entry->status == SHEAF_STATUS_FAILED && strcmp(entry->vendor, SHEAF_BUILTIN_VENDOR) == 0;
}

/* Without --host, objects of the application's own classes are placeholders, and are saved as they were. */
static bool check_has_classes(const rewrite_child *child, sheaf_error **error)
{
    bool has_host = option_value(child->rewriter->invocation, "host") != NULL;
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(sheaf_doc_report(child->doc), i)); i++)
        if (entry->status > SHEAF_STATUS_MOVED && !is_about_attachments(entry) &&
            (has_host || !is_hosts_own(child->manifest, entry)))
            return sheaf_fail(error, "%s", hole_words(entry));
    return true;
}

/* After a save it would open as usual, and the loss would be easy to miss. */
static bool check_has_its_attachments(const sheaf_doc *stored, sheaf_error **error)
{
    const char *loss = lost_attachment_words(stored);
    return !loss || sheaf_fail(error, "%s; put it back, or save the document without it by sheaf convert", loss);
}

/* The objects of a class that has been renamed take its new name as they are opened. */
static bool check_names_are_current(const rewrite_child *child, sheaf_error **error)
{
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(sheaf_doc_report(child->doc), i)); i++) {
        if (entry->status > SHEAF_STATUS_MOVED || entry->notices & SHEAF_NOTICE_PRESUMED_HEIR || !entry->found_name[0])
            continue;
        for (size_t k = 0; k < child->rewriter->replacement_count; k++) {
            const char *from = child->rewriter->replacements[k].from;
            if (names_recorded_class(from, entry) && !names_found_class(from, entry))
                return sheaf_fail(error, "its objects of %s open as %s/%s; name that class, or upgrade the document",
                                  from, entry->found.module, entry->found_name);
        }
    }
    return true;
}

/* A journal may build on the file as it is. */
static bool check_has_no_journal(const sheaf_doc *stored, sheaf_error **error)
{
    const sheaf_finding *finding;
    for (size_t i = 0; (finding = sheaf_findings_at(sheaf_report_findings(sheaf_doc_report(stored)), i)); i++)
        if (finding->kind == SHEAF_FINDING_IN_USE || finding->kind == SHEAF_FINDING_RECOVERABLE)
            return sheaf_fail(error, "%s", finding->message);
    return true;
}

/* A removed object gets user data, which nothing else here has. */
static void count_move(void *context, const void *old_object, void *new_object)
{
    rewrite_outcome *outcome = context;
    if (new_object) {
        outcome->replaced++;
        return;
    }
    outcome->removed++;
    if (!sheaf_set_user_data((void *)old_object, outcome, NULL))
        check_allocation(NULL);
}

static bool make_replacements(void *context, sheaf_doc *doc, sheaf_error **error)
{
    rewrite_child *child = context;
    const document_rewriter *rewriter = child->rewriter;
    if (rewriter->replacement_count == 0)
        return true;
    rewriter->outcome->replaced = rewriter->outcome->removed = 0;
    sheaf_findings_free(child->findings);
    child->findings =
        sheaf_replace(doc, rewriter->replacements, rewriter->replacement_count, count_move, rewriter->outcome, error);
    return child->findings != NULL;
}

static bool find_if_changed(const rewrite_child *child, bool *is_changed, sheaf_error **error)
{
    const rewrite_outcome *outcome = child->rewriter->outcome;
    *is_changed = outcome->replaced + outcome->removed > 0;
    if (child->rewriter->replacement_count > 0)
        return check_names_are_current(child, error);
    return check_has_classes(child, error) &&
           find_if_migrated(child->path, child->stored, child->doc, is_changed, error);
}

/* What the file's root did not reach stays, unless it was removed. What the root has only now let go of does not. */
static bool keep_unreached(const rewrite_child *child, unsigned *flags, sheaf_error **error)
{
    json_t *unreached = collect_unreached(child->stored, error);
    if (!unreached)
        return false;
    void **objects = NULL;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(unreached); i++) {
        const char *id = json_string_value(json_object_get(json_array_get(unreached, i), "id"));
        void *object = sheaf_doc_find(child->doc, strtoull(id, NULL, 10));
        if (object && !sheaf_user_data(object))
            PUSH(objects, count, object);
    }
    json_decref(unreached);
    if (count == 0)
        return true;
    *flags |= SHEAF_SAVE_UNREACHABLE;
    bool ok = sheaf_state_capture(child->doc, objects, count, error) && sheaf_doc_collect(child->doc, error);
    free(objects);
    return ok;
}

static bool discard_bytes(void *context, const void *bytes, size_t size, sheaf_error **error)
{
    (void)context, (void)bytes, (void)size, (void)error;
    return true;
}

static bool save(rewrite_child *child, sheaf_error **error)
{
    sheaf_save_options options = {.progress = put_off_alarm, .context = child};
    if (!keep_unreached(child, &options.flags, error))
        return false;
    if (child->rewriter->is_dry) { /* the hooks of a save may refuse too */
        options.write = discard_bytes;
        options.flags |= SHEAF_SAVE_ZIP | SHEAF_SAVE_UNCOMPRESSED;
    } else {
        options.path = child->path;
        options.flags |= sheaf_manifest_form(child->manifest);
    }
    if (!sheaf_doc_save_with(child->doc, &options, error))
        return false;
    alarm(0);
    warn_of_findings(child->path, sheaf_doc_save_findings(child->doc));
    return true;
}

/* In a runtime where even the application's classes are as stored. */
static bool open_stored(rewrite_child *child, sheaf_error **error)
{
    const char *app = option_value(child->rewriter->invocation, "app");
    sheaf_runtime *plain = sheaf_runtime_new(&(sheaf_options){.app = app}, error);
    sheaf_open_options options = {child->path, .flags = SHEAF_OPEN_NO_MODULES, .progress = put_off_alarm,
                                  .context = child};
    child->stored = plain ? sheaf_doc_open_with(plain, &options, error) : NULL;
    return child->stored != NULL;
}

static void handle_fault(int signal_number, siginfo_t *info, void *context)
{
    (void)context;
    if ((uintptr_t)info->si_addr - (uintptr_t)trap.start < TRAP_SIZE) {
        set_outcome(trap.outcome, RESULT_REFUSED, "a module uses a table or a protocol that only the application has");
        _exit(EXIT_SUCCESS);
    }
    raise(signal_number);
}

static bool rewrite(rewrite_child *child, bool *is_changed, sheaf_error **error)
{
    if (!open_stored(child, error))
        return false;
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_RESETHAND}, NULL);
    migrated_opening opening = {child->rewriter->invocation, child->path,   child->stored,
                                make_replacements,           put_off_alarm, .context = child};
    child->doc = open_migrated(&opening, error);
    if (!child->doc || !find_if_changed(child, is_changed, error))
        return false;
    if (!*is_changed)
        return true;
    return check_has_no_journal(child->stored, error) && check_has_its_attachments(child->stored, error) &&
           check_needs_no_host_code(&opening, child->doc, error) && save(child, error);
}

static rewrite_result result_of_error(const sheaf_error *error)
{
    sheaf_code code = sheaf_error_code(error);
    bool is_refusal = code == SHEAF_ERROR_UNRESOLVED || code == SHEAF_ERROR_HOOK || code == SHEAF_ERROR_TYPE ||
                      code == SHEAF_ERROR_USAGE;
    return is_refusal ? RESULT_REFUSED : RESULT_FAILED;
}

static const char *lines_of(const sheaf_findings *findings)
{
    const char *lines = "";
    const sheaf_finding *finding;
    for (size_t i = 0; findings && (finding = sheaf_findings_at(findings, i)); i++)
        lines = format("%s%s%s", lines, i > 0 ? "\n" : "", finding->message);
    return lines;
}

/* A module cannot wait for input, and what it prints is no part of the answer. */
static _Noreturn void be_child(rewrite_child *child)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGALRM, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    put_off_alarm(child, 0);
    sheaf_error *error = NULL;
    bool is_changed = false;
    if (rewrite(child, &is_changed, &error))
        set_outcome(child->rewriter->outcome, is_changed ? RESULT_CHANGED : RESULT_UNCHANGED,
                    lines_of(child->findings));
    else
        set_outcome(child->rewriter->outcome, result_of_error(error), sheaf_error_message(error));
    fflush(NULL);
    _exit(EXIT_SUCCESS);
}

/* ---- In the command ---- */

bool rewriter_start(document_rewriter *rewriter, sheaf_error **error)
{
    trap.start = mmap(NULL, TRAP_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    trap.outcome = mmap(NULL, sizeof *trap.outcome, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (trap.start == MAP_FAILED || trap.outcome == MAP_FAILED)
        return sheaf_fail(error, "cannot map memory: %s", strerror(errno));
    rewriter->outcome = trap.outcome;
    signal(SIGCHLD, SIG_DFL); /* if it came ignored, no child could be waited for */
    if (!get_catalog(rewriter->invocation, error) || !use_modules(rewriter->invocation, trap.start, error))
        return false;
    sheaf_catalog *scanned = sheaf_runtime_catalog(rewriter->invocation->runtime, error); /* once, for all children */
    sheaf_catalog_unref(scanned);
    return scanned != NULL;
}

static const char *manner_of_death(const document_rewriter *rewriter, int signal_number)
{
    if (signal_number == SIGALRM)
        return format("it made no progress for %u s; --timeout allows more", rewriter->seconds);
    return format("the process that had opened it died: %s", strsignal(signal_number));
}

void rewrite_in_child(const document_rewriter *rewriter, const char *path, const sheaf_manifest *manifest)
{
    rewrite_outcome *outcome = rewriter->outcome;
    set_outcome(outcome, RESULT_CRASHED, "a module ended the process that had opened it");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        be_child(&(rewrite_child){rewriter, path, .manifest = manifest});
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        set_outcome(outcome, RESULT_FAILED, format("cannot run a process for it: %s", strerror(errno)));
    else if (WIFSIGNALED(status) && outcome->result == RESULT_CRASHED)
        set_outcome(outcome, RESULT_CRASHED, manner_of_death(rewriter, WTERMSIG(status)));
}
