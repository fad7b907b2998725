/* Making objects and strings for a program. */
#include "base/error.h"
#include "catalog/builtin_module.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"

#include <inttypes.h>
#include <sheaf/runtime.h>
#include <string.h>

static void *instantiate(object_layout *layout, uint64_t id, sheaf_error **error)
{
    if (layout->cls->record.abstract) {
        fail(error, SHEAF_ERROR_USAGE, "%s is abstract: only its subclasses have objects",
             sheaf_class_name(layout->cls));
        return NULL;
    }
    if (id != 0 && sheaf_doc_find(layout->doc, id)) {
        fail(error, SHEAF_ERROR_USAGE, "the document already has an object with the id %" PRIu64, id);
        return NULL;
    }
    return object_new(layout, id, error);
}

/* Hands `cause` over. The document remembers a lack of memory, since the program may not look. */
static void fail_to_make(sheaf_doc *doc, sheaf_error *cause, sheaf_error **error)
{
    if (sheaf_error_code(cause) == SHEAF_ERROR_MEMORY)
        doc->ran_out_of_memory = true;
    fail_with(error, cause);
}

void *sheaf_new_for(const sheaf_entry *caller, sheaf_doc *doc, const char *class_name, uint64_t id, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    void *object = NULL;
    object_layout *layout = layout_of_class_named(doc, caller, class_name, &cause);
    if (layout)
        object = instantiate(layout, id, &cause);
    if (!object)
        fail_to_make(doc, cause, error);
    return object;
}

/* The first time, the document has to take hold of the class's module. */
static object_layout *layout_of_given_class(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error)
{
    object_layout *layout = layout_find_of_class(doc, cls);
    if (layout && layout->suits_new_objects)
        return layout;
    if (!layout && !lease_adopt_class(doc->lease, cls, error))
        return NULL;
    return layout_for_new_objects(doc, cls, error);
}

void *sheaf_new_of(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error)
{
    sheaf_error *cause = NULL;
    void *object = NULL;
    object_layout *layout = layout_of_given_class(doc, cls, &cause);
    if (layout)
        object = instantiate(layout, 0, &cause);
    if (!object)
        fail_to_make(doc, cause, error);
    return object;
}

sheaf_array *sheaf_array_new(sheaf_doc *doc, sheaf_error **error)
{
    return sheaf_new_for(builtin_entry(), doc, "sheaf_array", 0, error);
}

const char *sheaf_strndup(sheaf_doc *doc, const char *text, size_t limit)
{
    if (!text)
        return NULL;
    size_t length = limit == SIZE_MAX ? strlen(text) : strnlen(text, limit);
    char *copy = doc_string_room(doc, length + 1);
    if (!copy) {
        doc->ran_out_of_memory = true;
        return NULL;
    }
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

const char *sheaf_strdup(sheaf_doc *doc, const char *text)
{
    return sheaf_strndup(doc, text, SIZE_MAX);
}
