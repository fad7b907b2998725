/* sheaf dump: a document's objects, as the text form or as JSON. */
#include "cli/allocation.h"
#include "cli/file_forms.h"
#include "cli/output/object_json.h"
#include "cli/output/reports.h"
#include "cli/output/values.h"
#include "cli/setup.h"

#include <stdlib.h>

static int compare_ids(const void *first, const void *second)
{
    uint64_t a = sheaf_id(*(void *const *)first), b = sheaf_id(*(void *const *)second);
    return (a > b) - (a < b);
}

static int dump_json(const sheaf_doc *doc)
{
    void **objects = free_at_exit(calloc(sheaf_doc_count(doc) + 1, sizeof *objects));
    size_t count = 0;
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
        objects[count++] = object;
    qsort(objects, count, sizeof *objects, compare_ids);
    sheaf_error *error = NULL;
    for (; *objects && !error && !ferror(stdout); objects++) {
        const sheaf_shape *shape = sheaf_shape_of(*objects);
        print_json(json_pack("{so so so sb so}", "id", json_id(*objects), "class", json_text(sheaf_shape_name(shape)),
                             "module", json_text(sheaf_shape_provider(shape, 0)->name), "root",
                             *objects == sheaf_doc_root(doc), "fields", json_values_of(*objects, SIZE_MAX, &error)));
    }
    if (error)
        return report_error(error);
    return STATUS_WELL;
}

static int dump(command_invocation *invocation)
{
    sheaf_error *error = NULL;
    sheaf_doc *doc = open_document(invocation, invocation->operands[0], SHEAF_OPEN_PARTIAL, &error);
    if (!doc)
        return report_input_error(invocation->operands[0], error);
    int status;
    if (invocation->json) {
        warn_of_findings(invocation->operands[0], sheaf_report_findings(sheaf_doc_report(doc)));
        status = dump_json(doc);
    } else {
        status = save_document(doc, "-", SHEAF_SAVE_TEXT | SHEAF_SAVE_SORTED);
    }
    sheaf_doc_close(doc);
    return status;
}

const command dump_command = {
    .name = "dump",
    .usage = "DOC",
    .summary = "Print a document as text",
    .details = "The objects come in the order of their ids, so that dumps compare well. The\n"
               "text is itself a document. No module is needed.",
    .min_operands = 1,
    .max_operands = 1,
    .has_json = true,
    .takes_documents = true,
    .run = dump,
};
