#include "object/lost_objects.h"

#include "base/text.h"
#include "catalog/builtin_module.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"

static bool holds_arrays(const object_layout *layout)
{
    const shape_level *level = shape_class(layout->shape);
    return !layout->is_placeholder && !layout_is_hidden(layout) && level_is_builtin(level) &&
           text_equal(level->name, "sheaf_array");
}

/* Not by sheaf_doc_find, which would index every object of every document that is opened. */
void doc_find_lost_and_found(sheaf_doc *doc)
{
    EACH (layout, doc->layouts) {
        if (!holds_arrays(*layout))
            continue;
        EACH_OBJECT (object, *layout)
            if (object_id(object) == SHEAF_LOST_AND_FOUND_ID)
                doc->lost_and_found = object;
    }
}

sheaf_array *doc_make_lost_and_found(sheaf_doc *doc, sheaf_error **error)
{
    if (doc->lost_and_found)
        return doc->lost_and_found;
    ids_give_up(doc, SHEAF_LOST_AND_FOUND_ID);
    doc->lost_and_found = sheaf_new_for(builtin_entry(), doc, "sheaf_array", SHEAF_LOST_AND_FOUND_ID, error);
    return doc->lost_and_found;
}

sheaf_array *sheaf_doc_lost_and_found(const sheaf_doc *doc)
{
    return doc->lost_and_found;
}
