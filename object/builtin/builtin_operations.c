#include "object/builtin/builtin_operations.h"

#include "base/text.h"

#include <sheaf/builtin.h>

bool level_is_builtin(const shape_level *level)
{
    return text_equal(level->provider.vendor, SHEAF_BUILTIN_VENDOR) &&
           text_equal(level->provider.name, SHEAF_BUILTIN_MODULE);
}

const builtin_operations *builtin_operations_of(const sheaf_shape *shape)
{
    static const builtin_operations *const all[] = {&attachment_operations, &dictionary_operations};
    const shape_level *root = &shape->levels[0];
    if (!level_is_builtin(root))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (text_equal(root->name, all[i]->class_name))
            return all[i];
    return NULL;
}
