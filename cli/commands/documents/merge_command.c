/* sheaf merge: one document with the changes of two. */
#include "cli/allocation.h"
#include "cli/documents/migrating.h"
#include "cli/file_forms.h"
#include "cli/folders.h"
#include "cli/output/merge_report.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    BASE,
    OURS,
    THEIRS,
    DOCUMENTS
};

enum {
    MOST_SHOWN = 50
};

typedef struct merge_attempt {
    sheaf_doc *docs[DOCUMENTS];
    sheaf_doc *result;
    sheaf_conflicts *conflicts;
} merge_attempt;

static void end_attempt(merge_attempt *attempt)
{
    for (int i = 0; i < DOCUMENTS; i++)
        sheaf_doc_close(attempt->docs[i]);
    sheaf_conflicts_free(attempt->conflicts);
    sheaf_doc_close(attempt->result);
    *attempt = (merge_attempt){0};
}

static bool merge_attempted(const command_invocation *invocation, merge_attempt *attempt, sheaf_error **error)
{
    unsigned flags = option_value(invocation, "theirs") ? SHEAF_MERGE_THEIRS_WIN : 0;
    attempt->result = sheaf_doc_merge(attempt->docs[BASE], attempt->docs[OURS], attempt->docs[THEIRS], flags,
                                      &attempt->conflicts, error);
    return attempt->result != NULL;
}

/* As git gives it when both sides have added the document. */
static bool is_empty_file(const char *path)
{
    struct stat status;
    return is_same_file(path, "/dev/null") ||
           (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0);
}

static bool merge_as_stored(command_invocation *invocation, merge_attempt *attempt, sheaf_error **error)
{
    for (int i = is_empty_file(invocation->operands[BASE]) ? OURS : BASE; i < DOCUMENTS; i++) {
        attempt->docs[i] = open_document(invocation, invocation->operands[i], 0, error);
        if (!attempt->docs[i])
            return false;
    }
    return merge_attempted(invocation, attempt, error);
}

/* ---- Migrating first ---- */

/* It has the classes put their private state into their fields. */
static bool fetch_private_state(void *context, sheaf_doc *doc, sheaf_error **error)
{
    (void)context;
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, error);
    bool ok = snapshot != NULL;
    sheaf_snapshot_free(snapshot);
    if (ok && sheaf_doc_rescued(doc))
        return sheaf_fail(error, "%s", sheaf_error_message(sheaf_doc_rescued(doc)));
    return ok;
}

static sheaf_doc *open_for_merging(const command_invocation *invocation, const char *path, const sheaf_doc *stored,
                                   sheaf_error **error)
{
    migrated_opening opening = {invocation, path, stored, .edit = fetch_private_state};
    sheaf_doc *doc = open_migrated(&opening, error);
    if (doc && check_needs_no_host_code(&opening, doc, error))
        return doc;
    sheaf_doc_close(doc);
    return NULL;
}

static bool merge_migrated(command_invocation *invocation, const merge_attempt *stored, merge_attempt *attempt,
                           sheaf_error **error)
{
    if (!use_modules(invocation, NULL, error))
        return false;
    for (int i = stored->docs[BASE] ? BASE : OURS; i < DOCUMENTS; i++) {
        attempt->docs[i] = open_for_merging(invocation, invocation->operands[i], stored->docs[i], error);
        if (!attempt->docs[i])
            return false;
    }
    return merge_attempted(invocation, attempt, error);
}

static bool have_same_versions(const sheaf_shape *a, const sheaf_shape *b)
{
    for (size_t up = 0; sheaf_shape_version(a, up) || sheaf_shape_version(b, up); up++)
        if (sheaf_shape_version(a, up) != sheaf_shape_version(b, up))
            return false;
    return true;
}

static bool has_upgrade(const sheaf_doc *base, const sheaf_doc *side)
{
    for (const void *old = NULL; base && (old = sheaf_doc_next(base, old));) {
        const void *object = sheaf_doc_find(side, sheaf_id(old));
        if (object && !have_same_versions(sheaf_shape_of(old), sheaf_shape_of(object)))
            return true;
    }
    return false;
}

/* Even if nothing conflicts: a migration may read or change other objects than its own. */
static bool modules_may_help(const merge_attempt *attempt)
{
    for (size_t i = 0; i < sheaf_conflicts_count(attempt->conflicts); i++)
        if (sheaf_conflicts_at(attempt->conflicts, i)->modules_may_help)
            return true;
    return has_upgrade(attempt->docs[BASE], attempt->docs[OURS]) ||
           has_upgrade(attempt->docs[BASE], attempt->docs[THEIRS]);
}

static bool has_modules(const command_invocation *invocation)
{
    return option_value(invocation, "modules") || option_value(invocation, "app");
}

/* Only where that can help, since it upgrades all objects, and runs the modules' code. */
static void try_with_modules(command_invocation *invocation, merge_attempt *attempt)
{
    if (!has_modules(invocation) || !modules_may_help(attempt))
        return;
    merge_attempt migrated = {0};
    sheaf_error *error = NULL;
    if (merge_migrated(invocation, attempt, &migrated, &error)) {
        end_attempt(attempt);
        *attempt = migrated;
        return;
    }
    complain("warning: the documents cannot be migrated first: %s", sheaf_error_message(error));
    sheaf_error_free(error);
    end_attempt(&migrated);
}

/* ---- The outcome ---- */

static bool is_settled_as_told(const command_invocation *invocation, const sheaf_conflicts *conflicts)
{
    for (size_t i = 0; i < sheaf_conflicts_count(conflicts); i++)
        if (!option_value(invocation, sheaf_conflicts_at(conflicts, i)->theirs_won ? "theirs" : "ours"))
            return false;
    return true;
}

static void print_json_outcome(const merge_attempt *attempt, const char *output, bool ok)
{
    json_t *conflicts = json_array();
    for (size_t i = 0; i < sheaf_conflicts_count(attempt->conflicts); i++)
        json_array_append_new(conflicts, json_merge_conflict(sheaf_conflicts_at(attempt->conflicts, i)));
    print_json(json_pack("{so sI sb so so}", "document", json_text(output), "objects",
                         (json_int_t)sheaf_doc_count(attempt->result), "ok", ok, "conflicts", conflicts, "findings",
                         json_findings(sheaf_report_findings(sheaf_doc_report(attempt->result)))));
}

static void print_outcome(const command_invocation *invocation, const merge_attempt *attempt, bool is_settled)
{
    size_t count = sheaf_conflicts_count(attempt->conflicts);
    for (size_t i = 0; i < count && i < MOST_SHOWN; i++)
        print_merge_conflict(sheaf_conflicts_at(attempt->conflicts, i));
    if (count > MOST_SHOWN)
        print_line(FAINT, "%zu more, which --json lists.", count - MOST_SHOWN);
    if (count > 0)
        print_line(is_settled ? PLAIN : WARNING, "%s. The result is a sound document, with what is marked as kept.",
                   counted(count, "conflict", "conflicts"));
    if (!is_settled && modules_may_help(attempt) && !option_value(invocation, "host"))
        print_line(PLAIN, "With %s, the documents are migrated first, which may settle some.",
                   has_modules(invocation) ? "all their modules, and --host" : "-M or --app");
}

/* The others tell of attachments, as the save does. */
static void warn_of_cautions(const sheaf_doc *result)
{
    const sheaf_findings *findings = sheaf_report_findings(sheaf_doc_report(result));
    for (size_t i = 0; i < sheaf_findings_count(findings); i++)
        if (sheaf_findings_at(findings, i)->kind == SHEAF_FINDING_CAUTION && !sheaf_findings_at(findings, i)->object)
            complain("warning: %s", sheaf_findings_at(findings, i)->message);
}

static const char *output_path(const command_invocation *invocation)
{
    const char *output = option_value(invocation, "output");
    return output ? output : invocation->operands[OURS];
}

static int finish(command_invocation *invocation, merge_attempt *attempt)
{
    const char *output = output_path(invocation);
    /* Without a form, a new file has that of ours. */
    unsigned file_form = option_value(invocation, "to") ? choose_file_form(invocation, "") : 0;
    int status = save_document(attempt->result, output, file_form);
    if (status == STATUS_TROUBLE)
        return status;
    bool is_settled = is_settled_as_told(invocation, attempt->conflicts);
    if (invocation->json) {
        print_json_outcome(attempt, output, is_settled && status == STATUS_WELL);
    } else {
        warn_of_cautions(attempt->result);
        print_outcome(invocation, attempt, is_settled);
    }
    return is_settled ? status : STATUS_FINDING;
}

static int merge(command_invocation *invocation)
{
    if (option_value(invocation, "ours") && option_value(invocation, "theirs"))
        return misuse(invocation, "--ours and --theirs do not go together");
    if (strcmp(output_path(invocation), "-") == 0)
        return misuse(invocation, "standard output is for the conflicts; name a file with -o");
    merge_attempt attempt = {0};
    sheaf_error *error = NULL;
    int status = STATUS_TROUBLE;
    if (merge_as_stored(invocation, &attempt, &error)) {
        try_with_modules(invocation, &attempt);
        status = finish(invocation, &attempt);
    } else {
        report_error(error);
    }
    end_attempt(&attempt);
    return status;
}

const command merge_command = {
    .name = "merge",
    .usage = "BASE OURS THEIRS",
    .summary = "Merge two documents that were edited apart",
    .details = "It goes by objects and fields. The result replaces OURS unless told, and has\n"
               "its form. An empty BASE means that the two have no common past. The status is 0\n"
               "if the merge is clean, and 1 with conflicts: each is listed, and the result is a\n"
               "sound document in which ours have won. No module is needed. With -M or --app,\n"
               "documents that span an upgrade are migrated first.",
    .min_operands = 3,
    .max_operands = 3,
    .options = (const command_option[]){{"output", 'o', "OUT", .help = "where the result goes"},
                                        {"to", 0, FILE_FORM_NAMES, .help = "its form"},
                                        {"ours", .help = "settle conflicts in favour of OURS"},
                                        {"theirs", .help = "settle them in favour of THEIRS"},
                                        OWN_DEFAULTS_OPTION,
                                        {0}},
    .searches = true,
    .has_json = true,
    .run = merge,
};
