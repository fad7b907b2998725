#include "object/document/lifetime.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/mirror/managed_walk.h"
#include "object/stored/baseline.h"
#include "object/values/value_walk.h"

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
        slots_discard(layout->doc, &object, 1);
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

static void finalize_all(void *const *objects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (objects[i])
            hooks_finalize(objects[i]);
}

static void release_all(void *const *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (slots[i])
            slot_release(slots[i]);
}

void objects_destroy(void *const *objects, size_t count)
{
    finalize_all(objects, count);
    release_all(objects, count);
}

static bool is_free_slot(const void *heap, const void *address)
{
    size_t slot;
    const object_slab *slab = address ? heap_find_slot(heap, address, &slot) : NULL;
    return slab && slab->ids[slot] == 0;
}

static bool drop_free_slots(void *heap, value_run *run)
{
    value_run_drop_targets(run, is_free_slot, heap);
    return true;
}

static void clear_if_free(const sheaf_doc *doc, void **variable)
{
    if (variable && is_free_slot(&doc->heap, *variable))
        *variable = NULL;
}

void slots_discard(sheaf_doc *doc, void *const *slots, size_t count)
{
    if (count == 0)
        return;
    release_all(slots, count);
    clear_if_free(doc, &doc->root);
    for (size_t i = 0; i < doc->registered_roots.capacity; i++)
        clear_if_free(doc, doc->registered_roots.slots[i].value);
    EACH (layout, doc->layouts)
        if ((*layout)->reference_field_count > 0)
            EACH_OBJECT (slot, *layout)
                rewrite_references(*layout, slot, drop_free_slots, &doc->heap);
}

void objects_discard(sheaf_doc *doc, void *const *objects, size_t count)
{
    finalize_all(objects, count);
    slots_discard(doc, objects, count);
}
