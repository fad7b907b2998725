/* What an object's address tells. */
#include "object/doc.h"

#include "base/error.h"

#include <sheaf/runtime.h>

sheaf_doc *sheaf_doc_of(const void *object)
{
    return object ? layout_of(object)->doc : NULL;
}

uint64_t sheaf_id(const void *object)
{
    return object ? *object_id(object) : 0;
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
    return object && layout_of(object)->placeholder;
}

void *sheaf_cast_for(const sheaf_entry *caller, const void *object, const char *class_name)
{
    const sheaf_class *cls = sheaf_class_of(object);
    return cls && class_is_a(cls, caller, class_name) ? (void *)object : NULL;
}

const void *sheaf_as_for(const sheaf_entry *caller, const void *object, const char *protocol, size_t size)
{
    const object_layout *kind = object ? layout_of(object) : NULL;
    return kind && !kind->placeholder ? class_protocol(kind->cls, caller, protocol, size) : NULL;
}

void *sheaf_user_data(const void *object)
{
    const object_slab *home = object ? slab_of(object) : NULL;
    return home && home->user_data ? home->user_data[slab_slot(home, object)] : NULL;
}

bool sheaf_set_user_data(void *object, void *data, sheaf_error **error)
{
    object_slab *home = slab_of(object);
    if (!home->user_data && data)
        home->user_data = memory_new(doc_allocator(home->kind->doc), home->capacity, sizeof *home->user_data);
    if (home->user_data)
        home->user_data[slab_slot(home, object)] = data;
    return home->user_data || !data || fail_memory(error);
}
