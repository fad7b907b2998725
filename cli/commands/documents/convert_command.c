/* sheaf convert: the same document in another file form. */
#include "cli/file_forms.h"
#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/setup.h"

#include <string.h>
#include <unistd.h>

static int convert(command_invocation *invocation)
{
    const char *input = invocation->operands[0], *output = invocation->operands[1];
    unsigned file_form = file_form_named(option_value(invocation, "to"));
    bool to_stdout = strcmp(output, "-") == 0;
    if (to_stdout && (file_form & SHEAF_SAVE_FOLDER))
        return misuse(invocation, "a folder cannot go to standard output");
    if (to_stdout && invocation->json)
        return misuse(invocation, "standard output cannot take both the document and JSON");
    if (to_stdout && file_form == SHEAF_SAVE_ZIP && isatty(STDOUT_FILENO))
        return misuse(invocation, "a zip is not for a terminal: redirect it, or add --to text");

    sheaf_error *error = NULL;
    sheaf_doc *doc = open_document(invocation, input, 0, &error);
    if (!doc)
        return report_input_error(input, error);
    int status = save_document(doc, output, file_form);
    if (status == STATUS_WELL && invocation->json)
        print_json(json_pack("{so ss sI}", "document", json_text(output), "form", file_form_name(file_form), "objects",
                             (json_int_t)sheaf_doc_count(doc)));
    sheaf_doc_close(doc);
    return status;
}

const command convert_command = {
    .name = "convert",
    .usage = "IN OUT",
    .summary = "Write a document in another form",
    .details = "OUT is a zip unless told; a text-folder is text with its attachments as files.\n"
               "Everything is kept: attachments, other tools' files, and objects that the root\n"
               "does not reach. No module is needed.",
    .min_operands = 2,
    .max_operands = 2,
    .options = (const command_option[]){{"to", 0, FILE_FORM_NAMES, .help = "the form of OUT"}, {0}},
    .has_json = true,
    .takes_documents = true,
    .run = convert,
};
