#include "object/apply/apply_objects.h"

#include "base/blob.h"
#include "base/error.h"
#include "object/apply/stored_write.h"
#include "object/attachment.h"
#include "object/builtin/builtin_operations.h"
#include "object/changes/field_terms.h"
#include "object/document/lifetime.h"
#include "object/migrate/rebind.h"
#include "object/mirror/managed_walk.h"

static object_layout *layout_numbered(change_applier *applier, uint32_t number)
{
    if (!applier->layouts[number - 1])
        applier->layouts[number - 1] = layout_bare(applier->doc, applier_shape(applier, number), applier->error);
    return applier->layouts[number - 1];
}

static bool check_numbers(const change_applier *applier, const change_record *record)
{
    for (const whole_object *whole = record->objects; whole < record->objects + SIDES; whole++)
        if (whole->shape > applier->changes->shapes.count || whole->content > applier->changes->contents.count)
            return applier_fail(applier, SPLICE_DAMAGED);
    return record->objects[OLD_SIDE].shape || record->objects[NEW_SIDE].shape || applier_fail(applier, SPLICE_DAMAGED);
}

/* Gives the struct at `base` the values of the record's new side. */
static bool decode_whole(change_applier *applier, const change_record *record, const sheaf_shape *shape, void *base)
{
    whole_object whole = record->objects[NEW_SIDE];
    value_decoder *decoder = &applier->splicer.decoder;
    applier->lacks_target = false;
    if (!decode_fields(decoder, &whole.values, shape->fields, shape->field_count, base) || whole.values.left > 0)
        return applier_fail(applier, outcome_of_decoding(decoder, &whole.values));
    change_misfit misfit = {record->id, applier_shape(applier, whole.shape), .why = ABSENT_TARGET};
    return !applier->lacks_target || applier_note_misfit(applier, misfit);
}

static bool fill_object(change_applier *applier, const change_record *record, void *object)
{
    uint32_t content = record->objects[NEW_SIDE].content;
    if ((content > 0) != object_is_attachment(object))
        return applier_fail(applier, SPLICE_DAMAGED);
    if (content) {
        attached_bytes *bytes = &((sheaf_attachment *)object)->bytes;
        *bytes = applier->changes->contents.items[content - 1];
        blob_ref(bytes->content);
    }
    return decode_whole(applier, record, layout_of(object)->shape, object);
}

/* ---- New objects ---- */

static bool is_creation(const change_record *record)
{
    return record->kind == RECORD_OF_OBJECT && !record->objects[OLD_SIDE].shape;
}

static bool has_made_its_object(const change_applier *applier, const change_record *record)
{
    return hash_map_get(&applier->makers, record->id) == record->bytes.next;
}

static bool make_object(change_applier *applier, const change_record *record)
{
    sheaf_doc *doc = applier->doc;
    object_layout *layout = layout_numbered(applier, record->objects[NEW_SIDE].shape);
    if (!layout)
        return false;
    if (!VECTOR_RESERVE(doc_allocator(doc), applier->made, applier->made.count + 1) ||
        !hash_map_add(doc_allocator(doc), &applier->makers, record->id, (void *)record->bytes.next))
        return fail_memory(applier->error);
    void *object = object_create(layout, record->id, applier->error);
    if (!object)
        return false;
    applier->made.items[applier->made.count++] = object;
    /* Only the index tells a replaced object from its successor. */
    return doc->ids.is_indexed || applier->replaced.count == 0 || fail_memory(applier->error);
}

static bool make_bare_objects(change_applier *applier)
{
    cursor records = cursor_over(&applier->changes->records);
    change_record record;
    while (record_read(&records, &record)) {
        if (record.kind == RECORD_OF_OBJECT && !check_numbers(applier, &record))
            return false;
        if (is_creation(&record) && !sheaf_doc_find(applier->doc, record.id) && !make_object(applier, &record))
            return false;
    }
    if (records.failed)
        return applier_fail(applier, SPLICE_DAMAGED);
    size_t filled = 0;
    EACH_RECORD (record, cursor_over(&applier->changes->records))
        if (is_creation(&record) && has_made_its_object(applier, &record) &&
            !fill_object(applier, &record, applier->made.items[filled++]))
            return false;
    return true;
}

static bool give_classes(change_applier *applier)
{
    sheaf_doc *doc = applier->doc;
    migration_job job = {.objects = applier->made.items,
                         .count = applier->made.count,
                         .objects_are_new = true,
                         .leaves_unopened = true,
                         .allows_placeholders = true,
                         .allows_transient = true};
    bind_request request = {.flags = SHEAF_OPEN_PARTIAL | (doc->open_flags & SHEAF_OPEN_NO_MODULES),
                            .prefer_held = true};
    return doc_rebind(doc, job, request, applier->error);
}

bool make_new_objects(change_applier *applier)
{
    if (!make_bare_objects(applier))
        return false;
    if (applier->made.count > 0 && !applier->options.is_bare && !give_classes(applier))
        return false;
    EACH (object, applier->made)
        if (!object_writer_add(&applier->writer, *object, applier->error))
            return false;
    return true;
}

/* ---- Objects that are there ---- */

/* Stores NULL if the object would be saved as just that, or else why not. */
static bool compare_whole(change_applier *applier, void *object, stored_view view, const whole_object *whole,
                          const char **why)
{
    const sheaf_shape *shape = view.variant->shape;
    *why = OTHER_TERMS;
    if (!shapes_encode_alike(applier_shape(applier, whole->shape), shape))
        return true;
    buffer *values = &applier->splicer.scratch;
    buffer_truncate(values, 0);
    encode_fields(&applier->checker, values, shape->fields, shape->field_count, view.values);
    if (values->failed)
        return fail_memory(applier->error);
    bool differs = !cursors_equal(cursor_over(values), whole->values);
    if (!differs && whole->content && object_is_attachment(object)) {
        sheaf_attachment recorded = {.bytes = applier->changes->contents.items[whole->content - 1]};
        if (!attachment_operations.compare_content(object, &recorded, &differs, applier->error))
            return false;
    }
    *why = differs ? OTHER_VALUES : NULL;
    return true;
}

/* No code has a struct for a bare placeholder or an attachment, and nothing else may know its slot. */
static bool can_be_replaced(const change_applier *applier, const void *object)
{
    const sheaf_doc *doc = applier->doc;
    if (applier->options.is_bare)
        return true;
    return (!layout_of(object)->cls || object_is_attachment(object)) && !doc->history && !doc->states;
}

static bool replace_object(change_applier *applier, const change_record *record, void *object)
{
    sheaf_doc *doc = applier->doc;
    object_layout *layout = layout_numbered(applier, record->objects[NEW_SIDE].shape);
    if (!layout)
        return false;
    size_t count = applier->replaced.count + 1;
    if (!doc->ids.is_indexed || !VECTOR_RESERVE(doc_allocator(doc), applier->replaced, count) ||
        !hash_map_reserve(doc_allocator(doc), &applier->successors, count))
        return fail_memory(applier->error);
    void *slot = slot_create(layout, record->id, applier->error);
    if (!slot)
        return false;
    applier->replaced.items[applier->replaced.count++] = (replaced_object){object, slot};
    hash_map_add(doc_allocator(doc), &applier->successors, (uintptr_t)object, slot);
    ids_index_replace(doc, object, slot);
    return sheaf_set_user_data(slot, sheaf_user_data(object), applier->error) && fill_object(applier, record, slot) &&
           object_writer_add(&applier->writer, slot, applier->error);
}

static bool rewrite_in_place(change_applier *applier, const change_record *record, void *object, stored_view view,
                             const char **why)
{
    const sheaf_shape *shape = applier_shape(applier, record->objects[NEW_SIDE].shape);
    void *values = arena_new(&applier->splicer.log.arena, shape->size, 1);
    if (!values)
        return fail_memory(applier->error);
    applier->takes_any_target = true;
    bool ok = decode_whole(applier, record, shape, values);
    applier->takes_any_target = false;
    return ok && stored_write(applier, object, view, (stored_struct){shape, values}, why);
}

/* An object that goes is left to a collection. So one that comes may still be there, and then has to be equal. */
static bool apply_to_present(change_applier *applier, const change_record *record, void *object, stored_view view,
                             const char **why)
{
    const whole_object *before = &record->objects[OLD_SIDE], *after = &record->objects[NEW_SIDE];
    *why = NULL;
    if (!applier->options.trusts_history) {
        if (!compare_whole(applier, object, view, before->shape ? before : after, why))
            return false;
        if (*why || !before->shape)
            return true;
    }
    if (!after->shape)
        return true;
    if (can_be_replaced(applier, object))
        return replace_object(applier, record, object);
    *why = OTHER_SHAPE;
    return after->content || rewrite_in_place(applier, record, object, view, why);
}

bool apply_object_record(change_applier *applier, const change_record *record)
{
    const whole_object *before = &record->objects[OLD_SIDE], *after = &record->objects[NEW_SIDE];
    if (has_made_its_object(applier, record))
        return true;
    change_misfit misfit = {record->id, applier_shape(applier, before->shape ? before->shape : after->shape),
                            .why = ABSENT};
    void *object = sheaf_doc_find(applier->doc, record->id);
    if (!object)
        return !after->shape || applier_note_misfit(applier, misfit);
    if (!object_writer_open(&applier->writer, object, applier->error))
        return false;
    view_set views = view_set_empty(applier->doc);
    bool ok = view_set_add(&views, &object, 1, applier->error) &&
              apply_to_present(applier, record, object, view_set_get(&views, object), &misfit.why);
    view_set_clear(&views);
    return ok && (!misfit.why || applier_note_misfit(applier, misfit));
}

/* ---- Replacements ---- */

static void follow_replacement(const change_applier *applier, void **reference)
{
    for (void *next; (next = hash_map_get(&applier->successors, (uintptr_t)*reference));)
        *reference = next;
}

static bool follow_in_run(void *applier, value_run *run)
{
    for (size_t i = 0; i < run->count; i++)
        follow_replacement(applier, &run->targets[i]);
    return true;
}

void follow_replacements(change_applier *applier)
{
    sheaf_doc *doc = applier->doc;
    if (applier->replaced.count == 0)
        return;
    follow_replacement(applier, &doc->root);
    follow_replacement(applier, &doc->lost_and_found);
    for (size_t i = 0; i < doc->registered_roots.capacity; i++)
        if (doc->registered_roots.slots[i].value)
            follow_replacement(applier, doc->registered_roots.slots[i].value);
    EACH (layout, doc->layouts)
        EACH_OBJECT (slot, *layout)
            rewrite_references(*layout, slot, follow_in_run, applier);
}

/* A replacement is taken back by the opposite one. */
void take_objects_back(change_applier *applier)
{
    sheaf_doc *doc = applier->doc;
    for (size_t i = applier->replaced.count; i-- > applier->replaced_earlier;) {
        replaced_object undone = applier->replaced.items[i];
        applier->replaced.items[i] = (replaced_object){undone.new_slot, undone.old_slot};
        hash_map_remove(&applier->successors, (uintptr_t)undone.old_slot, undone.new_slot);
        hash_map_add(doc_allocator(doc), &applier->successors, (uintptr_t)undone.new_slot, undone.old_slot);
        ids_index_replace(doc, undone.new_slot, undone.old_slot);
        object_writer_forget(&applier->writer, undone.new_slot);
    }
    if (applier->made.count > 0 || applier->replaced.count > applier->replaced_earlier)
        follow_replacements(applier);
    EACH (object, applier->made)
        object_writer_forget(&applier->writer, *object);
}
