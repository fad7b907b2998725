#include "object/graph/collect_bytes.h"

#include "object/document/doc.h"
#include "object/document/object_search.h"
#include "object/heap/bytes.h"
#include "object/history/checkpoint.h"
#include "object/values/fields.h"
#include "object/values/look_ahead.h"

static ALWAYS_INLINE void mark_strings(bytes_marker *marker, const char *const *strings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strings[i])
            bytes_mark_string(marker, strings[i]);
}

static ALWAYS_INLINE bool mark_list(bytes_marker *marker, const value_list *list, size_t item_size)
{
    size_t capacity = MAX(list->capacity, list->count);
    return capacity == 0 || bytes_mark_array(marker, list->items, capacity * item_size);
}

static bool mark_run(void *marker, value_run *run)
{
    const sheaf_field *field = run->field;
    if (field->type.base == SHEAF_TYPE_STRING)
        mark_strings(marker, run->strings, run->count);
    return field->type.form != SHEAF_FORM_LIST ||
           mark_list(marker, field_list(field, run->base), field_item_size(field));
}

static ALWAYS_INLINE bool mark_values(bytes_marker *marker, const object_layout *layout, const char *values)
{
    if (layout->has_deep_pointers)
        return walk_values(layout, values, WALK_LISTS | WALK_STRINGS, mark_run, marker);
    for (size_t i = 0; i < layout->flat_pointer_count; i++) {
        flat_pointer pointer = layout->flat_pointers[i];
        const void *member = values + pointer.offset;
        if (pointer.item_size == 0)
            mark_strings(marker, member, 1);
        else if (!mark_list(marker, member, pointer.item_size))
            return false;
    }
    return true;
}

/* False as bytes_mark_array is. */
static ALWAYS_INLINE bool mark_slot(bytes_marker *marker, const object_slab *slab, const void *slot)
{
    if (!mark_values(marker, slab->layout, slot))
        return false;
    const void *committed = slab->checkpoint ? checkpoint_of(slot) : NULL;
    return !committed || mark_values(marker, slab->layout, committed);
}

/* Stops at a slot that only one thread at a time can mark. */
static size_t mark_side_by_side(void *heap, const object_slab *slab, size_t slot)
{
    if (slab->layout->flat_pointer_count == 0 && !slab->layout->has_deep_pointers)
        return slab->used;
    bytes_marker marker = {.heap = heap};
    for (; slot < slab->used; slot++) {
        const char *later = search_look_ahead(slab, slot);
        if (later)
            prefetch_contents(slab->layout, later);
        if (slab_has_object(slab, slot) && !mark_slot(&marker, slab, slab_object(slab, slot)))
            break;
    }
    bytes_marker_end(&marker);
    return slot;
}

static bool mark_alone(void *heap, void *slot)
{
    bytes_marker marker = {.heap = heap, .is_alone = true};
    mark_slot(&marker, slab_of(slot), slot);
    bytes_marker_end(&marker);
    return true;
}

void collect_bytes(sheaf_doc *doc)
{
    bytes_begin_marking(&doc->heap);
    objects_search(doc, &(object_search){mark_side_by_side, mark_alone, &doc->heap});
    bytes_sweep(&doc->heap);
}
