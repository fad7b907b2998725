/* sheaf recover: all that can be trusted of a damaged document, or the work that a crash has left in a journal. */
#include "cli/allocation.h"
#include "cli/file_forms.h"
#include "cli/folders.h"
#include "cli/output/grid.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_SHOWN = 40,
    DEEPEST_FOLDER = 256
};

/* Whether `path`, which need not exist, is `other` or lies in it. */
static bool lies_in(const char *path, const char *other)
{
    if (is_same_file(path, other))
        return true;
    char *resolved = realpath(path, NULL);
    const char *folder = dirname((char *)format("%s", resolved ? resolved : path));
    free(resolved);
    for (int i = 0; i < DEEPEST_FOLDER && !is_same_file(folder, other); i++) {
        if (!is_folder(folder) || is_same_file(folder, "/"))
            return false;
        folder = format("%s/..", folder);
    }
    return is_same_file(folder, other);
}

static bool would_touch(const char *input, const char *output)
{
    if (strcmp(input, "-") == 0)
        return is_same_file("/dev/stdin", output);
    return lies_in(output, input) || lies_in(input, output);
}

static void print_outcome(const sheaf_doc *doc, const char *output, bool is_whole)
{
    const sheaf_findings *findings = sheaf_report_findings(sheaf_doc_report(doc));
    size_t count = sheaf_findings_count(findings);
    const char *objects = counted(sheaf_doc_count(doc), "object", "objects");
    if (is_whole)
        print_line(GOOD, "Nothing is lost: %s has %s.", output, objects);
    else
        print_line(WARNING, "%s has %s, but not all that the document had.", output, objects);
    for (size_t i = 0; i < count; i++) {
        const sheaf_finding *finding = sheaf_findings_at(findings, i);
        if (i < MOST_SHOWN || finding->kind == SHEAF_FINDING_CAUTION)
            print_line(PLAIN, "  %s", finding->message);
    }
    if (count > MOST_SHOWN)
        print_line(PLAIN, "  These are not all of the %zu findings; --json lists them.", count);
}

/* Closes the document. */
static int write_recovered(command_invocation *invocation, sheaf_doc *doc, const char *output, unsigned file_form)
{
    int status = save_document(doc, output, file_form);
    const sheaf_findings *findings = sheaf_report_findings(sheaf_doc_report(doc));
    if (status == STATUS_WELL && !findings_are_ok(findings))
        status = STATUS_FINDING;
    if (status != STATUS_TROUBLE && invocation->json)
        print_json(json_pack("{so ss sI sb so}", "document", json_text(output), "form", file_form_name(file_form),
                             "objects", (json_int_t)sheaf_doc_count(doc), "ok", status == STATUS_WELL, "findings",
                             json_findings(findings)));
    else if (status != STATUS_TROUBLE)
        print_outcome(doc, output, status == STATUS_WELL);
    sheaf_doc_close(doc);
    return status;
}

/* "doc/" names no file to the system, but a save replaces the file "doc" with that folder. */
static int check_output(command_invocation *invocation, const char *input, const char *adjective)
{
    const char *output = option_value(invocation, "output");
    if (!output)
        return misuse(invocation, "-o OUT is needed");
    if (strcmp(output, "-") == 0)
        return misuse(invocation, "standard output is for the list of what is lost; name a file");
    if (input[0] && would_touch(input, without_final_slashes(output)))
        return misuse(invocation, "the %s document is never written over or into; name another place than %s",
                      adjective, output);
    return STATUS_WELL;
}

static int recover_file(command_invocation *invocation)
{
    if (invocation->operand_count == 0)
        return misuse(invocation, "name a damaged document, or an application with --app");
    if (option_value(invocation, "discard"))
        return misuse(invocation, "--discard is for a journal; name the application with --app");
    const char *input = invocation->operands[0], *output = option_value(invocation, "output");
    int status = check_output(invocation, input, "damaged");
    if (status != STATUS_WELL)
        return status;
    unsigned file_form = choose_file_form(invocation, output);
    sheaf_error *error = NULL;
    sheaf_doc *doc = open_document(invocation, input, SHEAF_OPEN_RECOVER, &error);
    if (!doc) {
        report_input_error(input, error);
        return STATUS_TROUBLE;
    }
    return write_recovered(invocation, doc, output, file_form);
}

/* ---- Journals ---- */

static const char *local_time(int64_t seconds)
{
    char text[64];
    struct tm parts;
    if (seconds == 0 || !localtime_r(&(time_t){(time_t)seconds}, &parts) ||
        !strftime(text, sizeof text, "%F %T", &parts))
        return "";
    return format("%s", text);
}

static void print_journals_as_json(const sheaf_journals *journals)
{
    json_t *list = json_array();
    const sheaf_journal_info *info;
    for (size_t i = 0; (info = sheaf_journals_at(journals, i)); i++)
        json_array_append_new(list,
                              json_pack("{so so so sI sI so sb}", "name", json_text(info->name), "path",
                                        json_text(info->path[0] ? info->path : NULL), "title", json_text(info->title),
                                        "time", (json_int_t)info->time, "steps", (json_int_t)info->steps, "label",
                                        json_text(info->label), "damaged", info->is_damaged));
    print_json(json_pack("{so}", "journals", list));
}

static const char *shown_path(const sheaf_journal_info *info)
{
    if (info->path[0])
        return info->path;
    return info->is_damaged && info->time == 0 ? "unknown document" : "never saved";
}

static void print_journals(const sheaf_journals *journals)
{
    if (sheaf_journals_count(journals) == 0)
        print_line(GOOD, "There is no unsaved work to recover.");
    grid rows = {0};
    const sheaf_journal_info *info;
    for (size_t i = 0; (info = sheaf_journals_at(journals, i)); i++) {
        const char *path = shown_path(info);
        grid_add(&rows, BOLD, "%s", info->name);
        grid_add(&rows, PLAIN, "%s", local_time(info->time));
        grid_add(&rows, info->is_damaged ? WARNING : PLAIN, "%s%s%s", counted(info->steps, "step", "steps"),
                 info->label[0] ? format(", last \"%s\"", info->label) : "", info->is_damaged ? ", damaged" : "");
        grid_add(&rows, PLAIN, "%s", info->title[0] ? format("%s (%s)", info->title, path) : path);
        grid_end_row(&rows);
    }
    grid_print(&rows);
}

/* The document may be gone, and its folder is then compared. */
static bool is_journal_of(const sheaf_journal_info *info, const char *operand)
{
    if (strcmp(info->name, operand) == 0)
        return true;
    if (!info->path[0])
        return false;
    const char *path = without_final_slashes(operand);
    return is_same_file(info->path, path) ||
           (strcmp(basename((char *)format("%s", info->path)), basename((char *)format("%s", path))) == 0 &&
            is_same_file(dirname((char *)format("%s", info->path)), dirname((char *)format("%s", path))));
}

/* Complains unless there is just one. */
static const sheaf_journal_info *choose_journal(const sheaf_journals *journals, const char *operand)
{
    const sheaf_journal_info *chosen = NULL, *info;
    for (size_t i = 0; (info = sheaf_journals_at(journals, i)); i++) {
        if (!is_journal_of(info, operand))
            continue;
        if (chosen) {
            complain("%s has several journals, such as %s and %s; name one", operand, chosen->name, info->name);
            return NULL;
        }
        chosen = info;
    }
    if (!chosen)
        complain("no journal has unsaved work on %s, unless a running program has it", operand);
    return chosen;
}

static int discard_journal(command_invocation *invocation, const sheaf_journal_info *info)
{
    sheaf_error *error = NULL;
    if (!sheaf_journal_discard(invocation->runtime, info->name, &error)) {
        report_error(error);
        return STATUS_TROUBLE;
    }
    if (invocation->json)
        print_json(json_pack("{so}", "discarded", json_text(info->name)));
    else
        print_line(PLAIN, "The journal %s is deleted.", info->name);
    return STATUS_WELL;
}

static int recover_journal(command_invocation *invocation, const sheaf_journal_info *info)
{
    const char *output = option_value(invocation, "output");
    int status = check_output(invocation, info->path, "journal's");
    if (status != STATUS_WELL)
        return status;
    unsigned file_form = choose_file_form(invocation, output);
    sheaf_error *error = NULL;
    sheaf_open_options options = {.journal = info->name, .flags = SHEAF_OPEN_NO_MODULES};
    sheaf_doc *doc = sheaf_doc_open_with(invocation->runtime, &options, &error);
    if (!doc) {
        report_error(error);
        return STATUS_TROUBLE;
    }
    sheaf_doc_leave_journal(doc);
    return write_recovered(invocation, doc, output, file_form);
}

static int use_journals(command_invocation *invocation, const sheaf_journals *journals)
{
    bool discards = option_value(invocation, "discard"), has_output = option_value(invocation, "output");
    if (discards && has_output)
        return misuse(invocation, "--discard does not go with -o; look at OUT first");
    if (invocation->operand_count == 0) {
        if (discards || has_output)
            return misuse(invocation, "name a document or a journal; without one, they are listed");
        (invocation->json ? print_journals_as_json : print_journals)(journals);
        return STATUS_WELL;
    }
    const sheaf_journal_info *info = choose_journal(journals, invocation->operands[0]);
    if (!info)
        return STATUS_TROUBLE;
    return discards ? discard_journal(invocation, info) : recover_journal(invocation, info);
}

static int recover(command_invocation *invocation)
{
    sheaf_options options = {.app = option_value(invocation, "app"),
                             .journal_folder = option_value(invocation, "journals")};
    if (!options.app && !options.journal_folder)
        return recover_file(invocation);
    sheaf_error *error = NULL;
    invocation->runtime = sheaf_runtime_new(&options, &error);
    sheaf_journals *journals = invocation->runtime ? sheaf_journals_list(invocation->runtime, &error) : NULL;
    if (!journals)
        return report_error(error);
    int status = use_journals(invocation, journals);
    sheaf_journals_free(journals);
    return status;
}

const command recover_command = {
    .name = "recover",
    .usage = "[--app NAME] [DOC -o OUT]",
    .summary = "Get back a damaged document, or unsaved work after a crash",
    .details = "Writes every object that can be trusted to OUT, and lists what is lost. No value\n"
               "is made up, and DOC is never changed. The form of OUT is chosen as by convert.\n"
               "The status is 0 if nothing is lost, 1 if OUT lacks something, and 3 if there is\n"
               "no OUT. No module is needed.\n"
               "\n"
               "With --app NAME it lists the journals that the application has left. Given DOC,\n"
               "or a journal's name in its place, it writes the document with its unsaved work.\n"
               "The journal stays until it is discarded.",
    .max_operands = 1,
    .options = (const command_option[]){{"output", 'o', "OUT", .help = "where the recovered document goes"},
                                        {"to", 0, FILE_FORM_NAMES, .help = "the form of OUT"},
                                        {"app", 0, "NAME", .help = "work on the journals of that application"},
                                        {"journals", 0, "DIR", .help = "the folder of journals, in place of --app"},
                                        {"discard", .help = "delete the journal, and recover nothing"},
                                        {0}},
    .has_json = true,
    .takes_documents = true,
    .run = recover,
};
