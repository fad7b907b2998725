#include "object/builtin/builtin_operations.h"

#include "base/text.h"
#include "object/document/doc.h"

#include <sheaf/builtin.h>

bool level_is_builtin(const shape_level *level)
{
    return text_equal(level->provider.vendor, SHEAF_BUILTIN_VENDOR) &&
           text_equal(level->provider.name, SHEAF_BUILTIN_MODULE);
}

const builtin_operations *builtin_operations_of(const sheaf_shape *shape)
{
    static const builtin_operations *const all[] = {&attachment_operations, &dictionary_operations, &link_operations,
                                                    &requirement_operations};
    const shape_level *root = &shape->levels[0];
    if (!level_is_builtin(root))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (text_equal(root->name, all[i]->class_name))
            return all[i];
    return NULL;
}

void *doc_next_builtin(const sheaf_doc *doc, const builtin_operations *builtin, const void *previous)
{
    void *object = previous ? slab_object_after(previous) : NULL;
    for (size_t i = previous ? layout_of(previous)->index + 1 : 0; !object && i < doc->layouts.count; i++) {
        const object_layout *layout = doc->layouts.items[i];
        if (layout->builtin == builtin && !layout_is_hidden(layout))
            object = slab_next_object(layout->slabs.first, 0);
    }
    return object;
}
