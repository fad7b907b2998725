/* What an object's address tells. */
#include "base/error.h"
#include "object/heap/layout.h"

#include <sheaf/runtime.h>

sheaf_doc *sheaf_doc_of(const void *object)
{
    return object ? layout_of(object)->doc : NULL;
}

uint64_t sheaf_id(const void *object)
{
    return object ? object_id(object) : 0;
}

const sheaf_class *sheaf_class_of(const void *object)
{
    return object ? layout_of(object)->cls : NULL;
}

const sheaf_shape *sheaf_shape_of(const void *object)
{
    return object ? layout_of(object)->shape : NULL;
}

bool sheaf_is_placeholder(const void *object)
{
    return object && layout_of(object)->is_placeholder;
}

void *sheaf_cast_for(const sheaf_entry *caller, const void *object, const char *class_name)
{
    const sheaf_class *cls = sheaf_class_of(object);
    return cls && class_is_a(cls, caller, class_name) ? (void *)object : NULL;
}

const void *sheaf_as_for(const sheaf_entry *caller, const void *object, const char *protocol, size_t size)
{
    if (!object)
        return NULL;
    const object_layout *layout = layout_of(object);
    if (layout->is_placeholder)
        return NULL;
    return class_protocol(layout->cls, caller, protocol, size);
}

void *sheaf_user_data(const void *object)
{
    if (!object)
        return NULL;
    const object_slab *slab = slab_of(object);
    return slab->user_data ? slab->user_data[slab_slot(slab, object)] : NULL;
}

bool sheaf_set_user_data(void *object, void *data, sheaf_error **error)
{
    object_slab *slab = slab_of(object);
    if (!slab->user_data) {
        if (!data)
            return true;
        slab->user_data = memory_new(doc_allocator(slab->layout->doc), slab->capacity, sizeof *slab->user_data);
        if (!slab->user_data)
            return fail_memory(error);
    }
    slab->user_data[slab_slot(slab, object)] = data;
    return true;
}
