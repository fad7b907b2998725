/* What an object requires, and the classes that can tell whether it is there. */
#include "base/error.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"
#include "object/links.h"

const builtin_operations requirement_operations = {"sheaf_requirement", .is_copied_with_holder = true};

sheaf_requirement *sheaf_requirement_new(sheaf_doc *doc, const char *name, const char *url, sheaf_error **error)
{
    if (!name || !name[0]) {
        fail(error, SHEAF_ERROR_USAGE, "a requirement needs a name");
        return NULL;
    }
    sheaf_requirement *requirement = sheaf_new_for(builtin_entry(), doc, "sheaf_requirement", 0, error);
    if (!requirement)
        return NULL;
    *requirement = (sheaf_requirement){sheaf_strdup(doc, name), sheaf_strdup(doc, url)};
    if (requirement->name && (requirement->url || !url))
        return requirement;
    fail_memory(error);
    return NULL;
}

static const sheaf_answerer *answerer_of(const object_layout *layout)
{
    if (!layout->cls || layout_is_hidden(layout))
        return NULL;
    const sheaf_answerer *answerer = class_protocol(layout->cls, NULL, "sheaf_answerer", sizeof *answerer);
    return answerer && answerer->answer ? answerer : NULL;
}

const sheaf_answerer *doc_next_answerer(const sheaf_doc *doc, size_t *position)
{
    while (*position < doc->layouts.count) {
        const sheaf_answerer *answerer = answerer_of(doc->layouts.items[(*position)++]);
        if (answerer)
            return answerer;
    }
    return NULL;
}
