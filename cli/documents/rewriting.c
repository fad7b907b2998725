#include "cli/documents/rewriting.h"

#include "cli/allocation.h"
#include "cli/documents/class_names.h"
#include "cli/documents/document_walk.h"
#include "cli/documents/rewrite_process.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SECONDS = 60
};

typedef struct rewrite_run {
    document_rewriter rewriter;
    const rewrite_words *words;
    size_t counts[RESULT_COUNT];
    bool *is_met; /* for each replacement: some document has a class of that name */
} rewrite_run;

static json_t *json_lines(char *text)
{
    json_t *lines = json_array();
    for (char *rest = text[0] ? text : NULL; rest;)
        json_array_append_new(lines, json_text(strsep(&rest, "\n")));
    return lines;
}

static void print_json_outcome(const rewrite_run *run, const char *path)
{
    const char *const names[] = {[RESULT_CRASHED] = "crashed",
                                 [RESULT_UNCHANGED] = run->words->unchanged,
                                 [RESULT_CHANGED] = run->words->changed,
                                 [RESULT_REFUSED] = "refused",
                                 [RESULT_FAILED] = "failed"};
    rewrite_outcome *outcome = run->rewriter.outcome;
    bool is_changed = outcome->result == RESULT_CHANGED, is_well = is_changed || outcome->result == RESULT_UNCHANGED;
    json_t *line = json_pack("{so ss sb so}", "document", json_text(path), "result", names[outcome->result], "saved",
                             is_changed && !run->rewriter.is_dry, "reason", json_text(is_well ? "" : outcome->words));
    if (run->rewriter.replacement_count > 0)
        json_object_update_new(line,
                               json_pack("{sI sI so}", "replaced", (json_int_t)(is_changed ? outcome->replaced : 0),
                                         "removed", (json_int_t)(is_changed ? outcome->removed : 0), "notes",
                                         is_well ? json_lines(outcome->words) : json_array()));
    print_json(line);
}

static void print_change(const rewrite_run *run, const char *path)
{
    rewrite_outcome *outcome = run->rewriter.outcome;
    print_text(GOOD, "%s %s", run->rewriter.is_dry ? format("Would %s", run->words->verb) : run->words->done, path);
    if (run->rewriter.replacement_count > 0)
        print_text(PLAIN, ": %zu replaced, %zu removed", outcome->replaced, outcome->removed);
    end_line();
    for (char *rest = outcome->words[0] ? outcome->words : NULL; rest;)
        print_line(PLAIN, "  %s", strsep(&rest, "\n"));
}

static void print_outcome(const rewrite_run *run, const char *path)
{
    rewrite_outcome *outcome = run->rewriter.outcome;
    if (outcome->result == RESULT_CHANGED) {
        print_change(run, path);
    } else if (outcome->result != RESULT_UNCHANGED) {
        char *rest = outcome->words;
        complain("%s is not %s: %s", path, run->words->changed, strsep(&rest, "\n"));
        while (rest)
            advise("%s", strsep(&rest, "\n"));
    }
}

/* It spares the other documents their opening, and any module's code. */
static bool may_have_replacements(const rewrite_run *run, const char *path, const sheaf_manifest *manifest)
{
    sheaf_report *report = sheaf_catalog_check(run->rewriter.invocation->catalog, manifest, path, 0, NULL);
    if (!report)
        return true; /* the opening will tell why */
    bool has_some = false;
    const sheaf_report_class *entry;
    for (size_t i = 0; (entry = sheaf_report_class_at(report, i)); i++) {
        for (size_t k = 0; k < run->rewriter.replacement_count; k++) {
            const char *name = run->rewriter.replacements[k].from;
            if (names_recorded_class(name, entry) || names_found_class(name, entry))
                has_some = run->is_met[k] = true;
        }
    }
    sheaf_report_free(report);
    return has_some;
}

static void rewrite_one(void *context, const char *path, const sheaf_manifest *manifest, const sheaf_error *error)
{
    rewrite_run *run = context;
    rewrite_outcome *outcome = run->rewriter.outcome;
    if (!manifest)
        set_outcome(outcome, RESULT_FAILED, sheaf_error_message(error));
    else if (run->rewriter.replacement_count == 0 || may_have_replacements(run, path, manifest))
        rewrite_in_child(&run->rewriter, path, manifest);
    else
        set_outcome(outcome, RESULT_UNCHANGED, "");
    run->counts[outcome->result]++;
    if (run->rewriter.invocation->json)
        print_json_outcome(run, path);
    else
        print_outcome(run, path);
}

static int sum_up(const rewrite_run *run)
{
    const command_invocation *invocation = run->rewriter.invocation;
    const size_t *counts = run->counts;
    size_t left = counts[RESULT_CRASHED] + counts[RESULT_REFUSED] + counts[RESULT_FAILED];
    for (size_t i = 0; i < run->rewriter.replacement_count; i++)
        if (!run->is_met[i])
            complain("warning: no document has objects of %s", run->rewriter.replacements[i].from);
    if (!invocation->json)
        print_line(BOLD, "Of %s: %zu %s, %zu %s, %zu left for a problem.",
                   counted(counts[RESULT_CHANGED] + counts[RESULT_UNCHANGED] + left, "document", "documents"),
                   counts[RESULT_CHANGED],
                   run->rewriter.is_dry ? format("to %s", run->words->verb) : run->words->changed,
                   counts[RESULT_UNCHANGED], run->words->unchanged, left);
    if (counts[RESULT_REFUSED] > 0 && !invocation->json) {
        advise_on_folders(invocation);
        if (!option_value(invocation, "host"))
            advise("Subclasses of the application's classes, and modules that import from it, need --host EXECUTABLE.");
    }
    if (counts[RESULT_FAILED] > 0)
        return STATUS_TROUBLE;
    return left > 0 ? STATUS_FINDING : STATUS_WELL;
}

int rewrite_documents(command_invocation *invocation, const rewrite_words *words, const sheaf_replacement *replacements,
                      size_t count)
{
    rewrite_run run = {{invocation, replacements, count, .is_dry = option_value(invocation, "dry-run") != NULL},
                       words,
                       .is_met = free_at_exit(calloc(count + 1, sizeof *run.is_met))};
    run.rewriter.seconds = timeout_of(invocation, DEFAULT_SECONDS);
    if (run.rewriter.seconds == 0)
        return STATUS_USAGE;
    sheaf_error *error = NULL;
    if (!rewriter_start(&run.rewriter, &error))
        return report_error(error);
    each_document(invocation, words->doing, rewrite_one, &run);
    return sum_up(&run);
}
