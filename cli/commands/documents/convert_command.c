/* sheaf convert: the same document in another file form. */
#include "cli/file_forms.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/reports.h"
#include "cli/setup.h"

#include <string.h>
#include <unistd.h>

static int convert(command_invocation *invocation)
{
    const char *input = invocation->operands[0], *output = invocation->operands[1];
    unsigned file_form = choose_file_form(invocation, output);
    bool to_stdout = strcmp(output, "-") == 0;
    if (to_stdout && (file_form & SHEAF_SAVE_FOLDER))
        return misuse(invocation, "a folder cannot go to standard output");
    if (to_stdout && invocation->json)
        return misuse(invocation, "standard output cannot take both the document and JSON");
    if (to_stdout && file_form == SHEAF_SAVE_ZIP && isatty(STDOUT_FILENO))
        return misuse(invocation, "a zip is not for a terminal: redirect it, or add --to text");
    if (option_value(invocation, "modules") || option_value(invocation, "app"))
        complain("warning: convert loads no module, and so migrates nothing; \"sheaf upgrade\" does that");

    sheaf_error *error = NULL;
    sheaf_doc *doc = open_document(invocation, input, 0, &error);
    if (!doc)
        return report_input_error(input, error);
    unsigned flags = option_value(invocation, "accept-files") ? SHEAF_SAVE_ACCEPT_FILES : 0;
    if (option_value(invocation, "smallest"))
        flags |= SHEAF_SAVE_SMALLEST;
    int status = save_document(doc, output, file_form | flags);
    if (status != STATUS_TROUBLE && invocation->json)
        print_json(json_pack("{so ss sI so}", "document", json_text(output), "form", file_form_name(file_form),
                             "objects", (json_int_t)sheaf_doc_count(doc), "findings",
                             json_findings(sheaf_doc_save_findings(doc))));
    sheaf_doc_close(doc);
    return status;
}

const command convert_command = {
    .name = "convert",
    .usage = "IN OUT",
    .summary = "Write a document in another form",
    .details = "Unless told, OUT keeps the form that it has. A new one is text if it ends in\n"
               "\".xml\", a folder if it ends in \"/\", and otherwise a zip. A text-folder is text\n"
               "with its attachments as files. Attachments, other tools' files, and objects that\n"
               "the root does not reach are kept; version control is not copied. No module is\n"
               "needed.",
    .min_operands = 2,
    .max_operands = 2,
    .options =
        (const command_option[]){{"to", 0, FILE_FORM_NAMES, .help = "the form of OUT"},
                                 {"smallest", .help = "compress a zip's or a folder's objects, which takes longer"},
                                 {"accept-files", .help = "record replaced or damaged attachments as they are"},
                                 {0}},
    .has_json = true,
    .takes_documents = true,
    .run = convert,
};
