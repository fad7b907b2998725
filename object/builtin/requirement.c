/* What an object requires, and the classes that can tell whether it is there. */
#include "base/error.h"
#include "loader/crash_mark.h"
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

static const sheaf_answerer *answerer_of(const sheaf_class *cls)
{
    const sheaf_answerer *answerer = cls ? class_protocol(cls, NULL, "sheaf_answerer", sizeof *answerer) : NULL;
    return answerer && answerer->answer ? answerer : NULL;
}

const sheaf_class *doc_next_answerer(const sheaf_doc *doc, size_t *position)
{
    while (*position < doc->layouts.count) {
        const object_layout *layout = doc->layouts.items[(*position)++];
        if (!layout_is_hidden(layout) && answerer_of(layout->cls))
            return layout->cls;
    }
    return NULL;
}

sheaf_need_state doc_ask_answerer(const sheaf_doc *doc, const sheaf_class *cls, const sheaf_need *requirement,
                                  sheaf_error **reason)
{
    const sheaf_answerer *answerer = answerer_of(cls);
    while (answerer_of(sheaf_class_super(cls)) == answerer) /* an inherited one is not the subclass's fault */
        cls = sheaf_class_super(cls);
    crash_mark mark = {.cls = cls, .lease = doc->lease, .hook = "the answerer"};
    crash_mark_begin(&mark);
    sheaf_need_state state = answerer->answer(requirement, reason);
    crash_mark_end(&mark);
    return state;
}
