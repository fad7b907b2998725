/* sheaf recover: all that can be trusted of a damaged document. */
#include "cli/allocation.h"
#include "cli/file_forms.h"
#include "cli/folders.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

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

static int recover(command_invocation *invocation)
{
    const char *input = invocation->operands[0], *output = option_value(invocation, "output");
    if (strcmp(output, "-") == 0)
        return misuse(invocation, "standard output is for the list of what is lost; name a file");
    /* "doc/" names no file to the system, but a save replaces the file "doc" with that folder. */
    if (would_touch(input, without_final_slashes(output)))
        return misuse(invocation, "the damaged document is never written over or into; name another place than %s",
                      output);
    unsigned file_form = choose_file_form(invocation, output);

    sheaf_error *error = NULL;
    sheaf_doc *doc = open_document(invocation, input, SHEAF_OPEN_RECOVER, &error);
    if (!doc) {
        report_input_error(input, error);
        return STATUS_TROUBLE;
    }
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

const command recover_command = {
    .name = "recover",
    .usage = "DOC -o OUT",
    .summary = "Get back what is intact of a damaged document",
    .details = "Writes every object that can be trusted to OUT, and lists what is lost. No value\n"
               "is made up, and DOC is never changed. The form of OUT is chosen as by convert.\n"
               "The status is 0 if nothing is lost, 1 if OUT lacks something, and 3 if there is\n"
               "no OUT. No module is needed.",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const command_option[]){{"output", 'o', "OUT", "where the recovered document goes", .required = true},
                                        {"to", 0, FILE_FORM_NAMES, .help = "the form of OUT"},
                                        {0}},
    .has_json = true,
    .takes_documents = true,
    .run = recover,
};
