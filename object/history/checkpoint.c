#include "object/history/checkpoint.h"

#include "base/error.h"
#include "base/text.h"
#include "object/document/doc.h"
#include "object/document/object_search.h"

enum {
    COPY_CHUNK = 4096 /* bytes of a list that are copied together once they differ */
};

/* ---- Copying ---- */

typedef struct value_copier {
    sheaf_doc *doc;
    value_encoder *reader;
    identity_plans *plans;
    write_log *log;
} value_copier;

static bool copy_field(const value_copier *copier, const sheaf_field *field, char *to, const char *from);

static bool copy_string(const value_copier *copier, const char **to, const char *text)
{
    if (!text || bytes_are_in_heap(&copier->doc->heap, text)) {
        *to = text;
        return true;
    }
    const char *flaw = string_flaw(&copier->reader->search, text);
    if (flaw) {
        copier->reader->flaw = flaw;
        *to = NULL;
        return true;
    }
    return nullable_text_equal(*to, text) || string_adopt(store_in(copier->doc), text, to);
}

/* The caller has logged the bytes at `to`. */
static bool copy_values(const value_copier *copier, const field_type *type, char *to, const char *from, size_t count)
{
    const sheaf_shape *shape = type->items;
    if (!shape && type->base != SHEAF_TYPE_STRING) {
        memcpy(to, from, count * base_size(type->base));
        return true;
    }
    for (size_t i = 0; !shape && i < count; i++)
        if (!copy_string(copier, (const char **)(void *)to + i, ((const char *const *)(const void *)from)[i]))
            return false;
    for (size_t i = 0; shape && i < count; i++, to += shape->size, from += shape->size) {
        if (shape->has_tag)
            *item_tag(shape, to) = *item_tag(shape, from);
        for (size_t k = 0; k < shape->field_count; k++)
            if (!copy_field(copier, &shape->fields[k], to, from))
                return false;
    }
    return true;
}

/* It has as much spare room as the object's list, so that the two grow together. New structs are zero. */
static bool resize_list(const value_copier *copier, const sheaf_field *field, value_list *list, value_list wanted)
{
    size_t size = field_item_size(field);
    if (wanted.count > list->capacity) {
        size_t capacity = MAX(wanted.count, MIN(wanted.capacity, 2 * wanted.count));
        capacity = MAX(capacity, list->count + list->count / 2);
        char *items = doc_array_room(copier->doc, capacity * size, type_value_alignment(&field->type));
        if (!items)
            return false;
        if (list->count > 0)
            memcpy(items, list->items, list->count * size);
        *list = (value_list){items, list->count, capacity};
    }
    if (wanted.count > list->count && !base_is_number(field->type.base))
        memset(list->items + list->count * size, 0, (wanted.count - list->count) * size);
    list->count = wanted.count;
    return true;
}

static bool copy_list(const value_copier *copier, const sheaf_field *field, value_list *list, value_list from)
{
    size_t size = field_item_size(field), common = MIN(list->count, from.count), done = 0;
    const identity_plan *plan = field->type.items ? identity_plan_of_struct(copier->plans, field->type.items) : NULL;
    if ((field->type.items && !plan) || !resize_list(copier, field, list, from))
        return false;
    while (done < from.count) {
        char *to = list->items + done * size;
        const char *values = from.items + done * size;
        size_t count = from.count - done;
        if (done < common) {
            size_t same = plan ? count_identical(&copier->doc->heap, plan, to, values, common - done)
                               : count_equal_values(to, values, size, common - done);
            done += same;
            if (same > 0)
                continue;
            count = MIN(common - done, COPY_CHUNK / size + 1);
            if (copier->log && !write_log_keep(copier->log, to, count * size))
                return false;
        }
        if (plan && plan->is_dense && plan->is_exact)
            memcpy(to, values, count * size);
        else if (!copy_values(copier, &field->type, to, values, count))
            return false;
        done += count;
    }
    return true;
}

static bool copy_field(const value_copier *copier, const sheaf_field *field, char *to, const char *from)
{
    if (field->type.form == SHEAF_FORM_LIST)
        return copy_list(copier, field, field_list(field, to), sound_values(copier->reader, field, from));
    return copy_values(copier, &field->type, to + field->offset, from + field->offset, field->type.length);
}

static value_copier copier_for(field_differ *differ, write_log *log, const void *object)
{
    sheaf_doc *doc = layout_of(object)->doc;
    doc->tagged_items.last_edited = 0; /* its full item is about to be shared */
    return (value_copier){doc, &differ->encoders[NEW_SIDE], &differ->plans, log};
}

bool checkpoint_update(field_differ *differ, write_log *log, const void *object, const sheaf_field *field)
{
    value_copier copier = copier_for(differ, log, object);
    char *committed = checkpoint_of(object);
    if (log && !write_log_keep(log, committed + field->offset, field_size(field)))
        return false;
    return copy_field(&copier, field, committed, object);
}

static bool give_checkpoint(object_slab *slab)
{
    size_t header = align_up(sizeof(slab_checkpoint) + slab->capacity, sizeof(uint64_t));
    char *memory = memory_raw(doc_allocator(slab->layout->doc), header + (size_t)slab->capacity * slab->stride, 1);
    if (!memory)
        return false;
    slab->checkpoint = memset(memory, 0, header);
    slab->checkpoint->values = memory + header;
    return true;
}

bool checkpoint_take(field_differ *differ, void *object)
{
    object_slab *slab = slab_of(object);
    if (!slab->checkpoint && !give_checkpoint(slab))
        return false;
    size_t slot = slab_slot(slab, object);
    char *committed = memset(slab->checkpoint->values + slot * slab->stride, 0, slab->stride);
    value_copier copier = copier_for(differ, NULL, object);
    for (size_t i = 0; i < slab->layout->field_count; i++)
        if (!copy_field(&copier, &slab->layout->fields[i], committed, object))
            return false;
    slab->checkpoint->states[slot] = CHECKPOINT_TAKEN;
    slab->checkpoint->count++;
    return true;
}

void checkpoint_clear_states(const sheaf_doc *doc, unsigned bits)
{
    EACH (layout, doc->layouts)
        for (const object_slab *slab = (*layout)->slabs.first; slab; slab = slab->next)
            for (size_t slot = 0; slab->checkpoint && slot < slab->used; slot++)
                slab->checkpoint->states[slot] &= (uint8_t)~bits;
}

/* ---- Comparing ---- */

typedef struct doc_comparison {
    const doc_heap *heap;
    const identity_plan **plans; /* by the layouts' indices; NULL for one that is not compared */
    object_vector *found;
} doc_comparison;

/* The first slot from `slot` on with an object that is new or not identical; or the slab's `used`. */
static size_t next_differing(void *context, const object_slab *slab, size_t slot)
{
    const doc_comparison *comparison = context;
    const identity_plan *plan = comparison->plans[slab->layout->index];
    if (!plan)
        return slab->used;
    const slab_checkpoint *checkpoint = slab->checkpoint;
    bool is_full = checkpoint && checkpoint->count == slab->used;
    while (slot < slab->used) {
        if (!is_full && !slab->ids[slot]) {
            slot++;
            continue;
        }
        size_t end = is_full ? slab->used : slot;
        while (checkpoint && end < slab->used && checkpoint->states[end])
            end++;
        if (end == slot)
            break;
        slot += count_identical(comparison->heap, plan, checkpoint->values + slot * slab->stride,
                                slab_object(slab, slot), end - slot);
        if (slot < end)
            break;
    }
    return slot;
}

static bool add_differing(void *context, void *object)
{
    const doc_comparison *comparison = context;
    return VECTOR_PUSH(&comparison->heap->allocator, *comparison->found, object);
}

static bool plan_layouts(const sheaf_doc *doc, identity_plans *plans, const identity_plan **by_index)
{
    EACH (each, doc->layouts) {
        const object_layout *layout = *each;
        if (!layout_is_tracked(layout) || layout->slabs.count == 0)
            continue;
        by_index[layout->index] =
            identity_plan_of_fields(plans, layout->fields, layout->field_count, layout->slabs.stride);
        if (!by_index[layout->index])
            return false;
    }
    return true;
}

bool checkpoint_find_differing(sheaf_doc *doc, identity_plans *plans, object_vector *found)
{
    const identity_plan **by_index = memory_new(doc_allocator(doc), doc->layouts.count, sizeof *by_index);
    if (!by_index)
        return false;
    object_search search = {next_differing, add_differing, &(doc_comparison){&doc->heap, by_index, found}};
    bool ok = plan_layouts(doc, plans, by_index) && objects_search(doc, &search);
    memory_free(doc_allocator(doc), by_index);
    return ok;
}
