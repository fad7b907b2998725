#include "object/bulk_fill.h"

#include "object/document/class_hooks.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/mirror/mirror.h"

#include <assert.h>
#include <string.h>

size_t layout_stride(const object_layout *layout)
{
    return layout->slabs.stride;
}

bool layout_has_init(const object_layout *layout)
{
    return layout->hooks & HOOK_INIT;
}

bool layout_has_finalize(const object_layout *layout)
{
    return layout->hooks & HOOK_FINALIZE;
}

void objects_expect(sheaf_doc *doc, size_t size)
{
    if (runtime_may_use_threads(doc->runtime))
        heap_reserve_on_two_threads(&doc->heap, size);
}

object_run objects_create_run(object_layout *layout, const uint64_t *ids, size_t count, size_t still_to_come)
{
    sheaf_doc *doc = layout->doc;
    /* The ids need be neither reserved nor indexed in a document that has not yet handed one out or searched for one.
     */
    assert(doc->ids.next == doc->ids.limit && !doc->ids.is_indexed);
    slab_run run = slab_take_run(&doc->heap, &layout->slabs, layout, count, still_to_come);
    if (!run.slab)
        return (object_run){0};
    memcpy(run.slab->ids + run.first_slot, ids, run.count * sizeof *ids);
    return (object_run){slab_object(run.slab, run.first_slot), run.count};
}

bool object_init(void *object, sheaf_error **error)
{
    return hooks_init(object, error);
}

bool objects_take_values(object_run run, sheaf_error **error)
{
    const object_layout *layout = layout_of(run.first);
    for (size_t i = 0; (layout->hooks & HOOK_MIRRORS) && i < run.count; i++)
        if (!mirrors_deliver(run.first + i * layout->slabs.stride, error))
            return false;
    return true;
}

void object_discard(void *object)
{
    slot_release(object);
}

void object_clear_fields(void *object)
{
    const object_layout *layout = layout_of(object);
    for (const sheaf_field *field = layout->fields; field < layout->fields + layout->field_count; field++)
        memset((char *)object + field->offset, 0, field_size(field));
}

bytes_cursor bytes_cursor_open(sheaf_doc *doc, bool is_main)
{
    return (bytes_cursor){&doc->heap, is_main ? doc->heap.bytes : (free_span){0}, .is_main = is_main};
}

void bytes_cursor_close(const bytes_cursor *cursor)
{
    if (cursor->is_main)
        cursor->heap->bytes = cursor->span;
}
