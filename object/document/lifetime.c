#include "object/document/lifetime.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/stored/baseline.h"

#include <assert.h>
#include <string.h>

void *slot_create(object_layout *layout, uint64_t id, sheaf_error **error)
{
    void *slot = slab_take(&layout->doc->heap, &layout->slabs, layout, id);
    if (!slot) {
        fail_memory(error);
        return NULL;
    }
    return memset(slot, 0, layout->slabs.stride);
}

void *object_create(object_layout *layout, uint64_t id, sheaf_error **error)
{
    assert(!layout_is_hidden(layout));
    void *object = slot_create(layout, id, error);
    if (!object)
        return NULL;
    ids_reserve(layout->doc, id);
    ids_index_add(layout->doc, object);
    return object;
}

void *object_new(object_layout *layout, uint64_t id, sheaf_error **error)
{
    if (id == 0)
        id = ids_take_next(layout->doc);
    id_vector *made = layout->doc->ids.made;
    if (made && !VECTOR_PUSH(doc_allocator(layout->doc), *made, id)) {
        fail_memory(error);
        return NULL;
    }
    void *object = object_create(layout, id, error);
    if (!object)
        return NULL;
    if (layout->hooks && !hooks_init(object, error)) {
        slot_release(object);
        return NULL;
    }
    if (layout->translation)
        baselines_take(object);
    return object;
}

void slot_release(void *slot)
{
    object_layout *layout = layout_of(slot);
    ids_index_remove(layout->doc, slot);
    slab_release(&layout->slabs, slot);
}

void objects_destroy(void *const *objects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (objects[i])
            hooks_finalize(objects[i]);
    for (size_t i = 0; i < count; i++)
        if (objects[i])
            slot_release(objects[i]);
}
