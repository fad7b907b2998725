#include "object/history/recording.h"

#include "base/error.h"
#include "object/attachment.h"
#include "object/document/lifetime.h"
#include "object/history/history_state.h"
#include "object/history/list_guard.h"
#include "object/stored/baseline.h"

/* An object's values as a file would have them. */
typedef struct stored_side {
    const sheaf_shape *shape; /* NULL after a failure */
    const void *values;
    uint32_t number;             /* of the shape, in the change set */
    void *slot;                  /* that was taken to make a view, or NULL */
    const object_layout *layout; /* unless it is a view */
} stored_side;

static bool is_recorded(const void *object)
{
    const uint8_t *state = checkpoint_state(object);
    return state && (*state & CHECKPOINT_RECORDED);
}

static bool names_if_recorded(void *recording, void *target)
{
    (void)recording;
    return is_recorded(target);
}

/* An object that is new in this pass may not have its checkpoint yet, and is then queued more than once. */
static bool name_and_enqueue(void *context, void *target)
{
    step_recording *recording = context;
    if (!layout_is_tracked(layout_of(target)))
        return false;
    uint8_t *state = checkpoint_state(target);
    if (state && (*state & (CHECKPOINT_QUEUED | CHECKPOINT_RECORDED)))
        return true;
    if (!VECTOR_PUSH(doc_allocator(recording->history->doc), recording->queue, target))
        fail_memory(&recording->failure);
    else if (state)
        *state |= CHECKPOINT_QUEUED;
    return true;
}

static bool is_of_the_fields_class(void *context, const field_type *type, const void *target)
{
    step_recording *recording = context;
    const sheaf_class *cls = layout_of(target)->cls;
    if (!type->target.name[0] || (type == recording->fitting_type && cls == recording->fitting_class))
        return true;
    if (!shape_is_a(struct_shape(cls), type->target))
        return false;
    recording->fitting_type = type;
    recording->fitting_class = cls;
    return true;
}

void recording_init(step_recording *recording, sheaf_history *history)
{
    const sheaf_doc *doc = history->doc;
    *recording = (step_recording){history, .needs_everything = true, .guards.allocator = doc_allocator(doc),
                                  .views = view_set_empty(doc)};
    changes_init(&recording->changes, doc_allocator(doc));
    recording->differ = field_differ_begin(doc, doc, &recording->changes.records);
    recording->differ.encoders[OLD_SIDE].names = names_if_recorded;
    recording->differ.encoders[NEW_SIDE].names = name_and_enqueue;
    recording->differ.encoders[NEW_SIDE].context = recording;
}

void recording_forget_layouts(step_recording *recording)
{
    view_set_clear(&recording->views);
    identity_plans_clear(&recording->differ.plans);
    hash_map_free(doc_allocator(recording->history->doc), &recording->shape_numbers);
}

/* Frees what may be large, or is good only for a moment. */
static void release_scratch(step_recording *recording)
{
    if (recording->views.arena.chunks)
        recording_forget_layouts(recording);
    field_differ_release_scratch(&recording->differ);
    recording->fitting_type = NULL;
    memory_free(doc_allocator(recording->history->doc), recording->queue.items);
    recording->queue = (object_vector){0};
}

static void drop_step(step_recording *recording)
{
    release_scratch(recording);
    changes_empty(&recording->changes);
    recording->waiting_size = 0;
    buffer_free(&recording->guards);
    recording->guards = (buffer){.allocator = doc_allocator(recording->history->doc)};
    sheaf_error_free(recording->failure);
    recording->failure = NULL;
}

void recording_release(step_recording *recording)
{
    if (recording->recorder.release)
        recording->recorder.release(recording->recorder.context);
    recording_abandon(recording);
    recording_forget_layouts(recording);
    field_differ_end(&recording->differ);
    changes_release(&recording->changes);
}

void recording_abandon(step_recording *recording)
{
    drop_step(recording);
    recording->needs_everything = true;
    recording->builds_on_file = false;
    hash_map_free(doc_allocator(recording->history->doc), &recording->guarded);
    if (recording->wish == RECORD_CHANGES)
        recording->wish = RECORD_EVERYTHING;
}

/* ---- Stored values ---- */

static uint32_t number_of_shape(step_recording *recording, const sheaf_shape *shape)
{
    uint32_t number = (uint32_t)(uintptr_t)hash_map_get(&recording->shape_numbers, (uintptr_t)shape);
    if (number)
        return number;
    number = changes_add_shape(&recording->changes, shape);
    if (number) /* where memory runs out, it is looked up again */
        hash_map_add(doc_allocator(recording->history->doc), &recording->shape_numbers, (uintptr_t)shape,
                     (void *)(uintptr_t)number);
    return number;
}

/* Views are made only of slots. This one borrows the checkpoint's values, and these fields from the object. */
static void *borrow_into_slot(const void *object, const uint32_t *field_indices, size_t count, sheaf_error **error)
{
    object_layout *layout = layout_for_saved_values(layout_of(object), error);
    char *slot = layout ? slot_create(layout, object_id(object), error) : NULL;
    if (!slot)
        return NULL;
    memcpy(slot, checkpoint_of(object), layout->slabs.stride);
    for (size_t i = 0; i < count; i++) {
        const sheaf_field *field = &layout->fields[field_indices[i]];
        memcpy(slot + field->offset, (const char *)object + field->offset, field_size(field));
    }
    return slot;
}

/* The checkpoint, in which at least these fields are as in the object. End it with release_side. */
static stored_side side_of(step_recording *recording, const void *object, const uint32_t *field_indices, size_t count)
{
    object_layout *layout = layout_of(object);
    stored_side side = {layout->shape, .values = count > 0 ? object : checkpoint_of(object), .layout = layout};
    if (layout_needs_views(layout)) {
        void *slot = borrow_into_slot(object, field_indices, count, &recording->failure);
        if (!slot || !view_set_add(&recording->views, &slot, 1, &recording->failure))
            return (stored_side){.slot = slot};
        stored_view view = view_set_get(&recording->views, slot);
        side = (stored_side){view.variant->shape, view.values, .slot = slot};
    } else if (layout->doc->spare_choices.sets.count > 0) {
        const view_variant *variant = view_set_add_layout(&recording->views, layout, &recording->failure);
        if (!variant)
            return (stored_side){0};
        side.shape = variant->shape;
    }
    side.number = number_of_shape(recording, side.shape);
    if (side.number)
        return side;
    fail_memory(&recording->failure);
    return (stored_side){.slot = side.slot};
}

static void release_side(stored_side side)
{
    if (side.slot)
        slot_release(side.slot);
}

/* Has the new side's encoder ready for this field. A reference to an object of the wrong class would keep the modules
 * from opening the document, so it is recorded as NULL. Only a class's own field names the class as it is installed. */
static const sheaf_field *field_to_encode(step_recording *recording, stored_side side, size_t index)
{
    const sheaf_field *field = side.layout ? &side.layout->fields[index] : &side.shape->fields[index];
    bool is_checked = side.layout && !field->carried && !field->is_duplicate;
    recording->differ.encoders[NEW_SIDE].fits = is_checked ? is_of_the_fields_class : NULL;
    return field;
}

/* It lasts until the differ is used again. */
static whole_object encode_whole(step_recording *recording, int which, stored_side side)
{
    buffer *scratch = &recording->differ.scratch[which];
    buffer_truncate(scratch, 0);
    for (size_t i = 0; i < side.shape->field_count; i++)
        encode_fields(&recording->differ.encoders[which], scratch, field_to_encode(recording, side, i), 1, side.values);
    recording->changes.records.failed |= scratch->failed;
    return (whole_object){side.number, .values = cursor_over(scratch)};
}

/* ---- Records ---- */

static void guard_list(step_recording *recording, const sheaf_field *field, const void *values)
{
    list_guard guard = {recording->differ.record.id, .name = field_name_number(field)};
    uint64_t key = field_key(guard.id, guard.name);
    if (hash_map_get(&recording->guarded, key))
        return;
    buffer *scratch = &recording->differ.scratch[OLD_SIDE];
    guard.checksum = field_checksum(&recording->differ.encoders[OLD_SIDE], scratch, field, values);
    buffer_add(&recording->guards, &guard, sizeof guard);
    if (scratch->failed || recording->guards.failed ||
        !hash_map_add(doc_allocator(recording->history->doc), &recording->guarded, key, recording))
        fail_memory(&recording->failure);
}

static void diff_stored_field(step_recording *recording, stored_side before, stored_side after, size_t index)
{
    const sheaf_field *field = &before.shape->fields[index];
    field_in_struct old_field = {field_to_encode(recording, before, index), before.values};
    field_in_struct new_field = {field_to_encode(recording, after, index), after.values};
    bool differs = diff_field(&recording->differ, index, old_field, new_field);
    if (differs && recording->builds_on_file && field_needs_guard(field))
        guard_list(recording, field, before.values);
}

/* With no `field_indices`, any field may differ. An edit may change the shape that an object is saved in. */
static void record_difference(step_recording *recording, uint64_t id, stored_side before, stored_side after,
                              const uint32_t *field_indices, size_t count)
{
    if (!before.shape || !after.shape)
        return;
    if (before.number != after.number) {
        change_record record = {RECORD_OF_OBJECT, .id = id};
        record.objects[OLD_SIDE] = encode_whole(recording, OLD_SIDE, before);
        record.objects[NEW_SIDE] = encode_whole(recording, NEW_SIDE, after);
        record_write(&recording->changes.records, &record);
        return;
    }
    recording->differ.record.id = id;
    recording->differ.record.shape = after.number;
    for (size_t i = 0; !field_indices && i < after.shape->field_count; i++)
        diff_stored_field(recording, before, after, i);
    for (size_t i = 0; field_indices && i < count && field_indices[i] < after.shape->field_count; i++)
        diff_stored_field(recording, before, after, field_indices[i]);
}

void recording_add_object(step_recording *recording, void *object, const uint32_t *field_indices, size_t count)
{
    if (recording->wish != RECORD_CHANGES || !is_recorded(object))
        return;
    stored_side before = side_of(recording, object, NULL, 0), after = side_of(recording, object, field_indices, count);
    record_difference(recording, object_id(object), before, after, after.slot ? NULL : field_indices, count);
    release_side(before);
    release_side(after);
}

static void record_root(step_recording *recording, uint64_t which, void *before, void *after)
{
    change_record record = {RECORD_OF_ROOT, .id = which};
    record.roots[OLD_SIDE] = before && is_recorded(before) ? object_id(before) : 0;
    record.roots[NEW_SIDE] = after && name_and_enqueue(recording, after) ? object_id(after) : 0;
    if (record.roots[OLD_SIDE] != record.roots[NEW_SIDE])
        record_write(&recording->changes.records, &record);
}

void recording_add_root(step_recording *recording, uint64_t which, void *before, void *after)
{
    if (recording->wish == RECORD_CHANGES)
        record_root(recording, which, before, after);
}

static void record_whole(step_recording *recording, void *object)
{
    stored_side side = side_of(recording, object, NULL, 0);
    if (side.shape) {
        change_record record = {RECORD_OF_OBJECT, .id = object_id(object)};
        whole_object *whole = &record.objects[NEW_SIDE];
        *whole = encode_whole(recording, NEW_SIDE, side);
        if (object_is_attachment(object)) {
            whole->content = changes_add_content(&recording->changes, &((const sheaf_attachment *)object)->bytes);
            recording->changes.records.failed |= whole->content == 0;
        }
        record_write(&recording->changes.records, &record);
    }
    release_side(side);
}

static void record_queue(step_recording *recording)
{
    while (recording->queue.count > 0 && !recording->failure && !recording->changes.records.failed) {
        void *object = recording->queue.items[--recording->queue.count];
        uint8_t *state = checkpoint_state(object);
        if (!state) {
            fail_memory(&recording->failure); /* an earlier pass could not take it */
        } else if (!(*state & CHECKPOINT_RECORDED)) {
            *state = CHECKPOINT_TAKEN | CHECKPOINT_RECORDED;
            record_whole(recording, object);
        }
    }
    release_scratch(recording);
}

/* ---- Defaults that are held back ---- */

static bool is_null(void *context, value_run *run)
{
    (void)context;
    for (size_t i = 0; i < run->count; i++)
        if (run->targets[i])
            return false;
    return true;
}

static uint64_t hash_edits_of_default(flaw_search *search, const object_layout *layout, const translated_field *field)
{
    uint64_t hash = 0;
    EACH_OBJECT (object, layout) {
        if (!is_recorded(object) ||
            walk_field(field->known, checkpoint_of(object), NULL, NULL, WALK_REFERENCES, is_null, NULL))
            continue;
        if (search_for_flaws(search, object) && field_is_edited(field, object))
            hash += hash_bytes(object_id(object), &field->known->offset, sizeof field->known->offset);
    }
    return hash;
}

/* A default that refers to objects is saved only once it is edited, and editing those objects counts (baseline.c). No
 * pass sees the holder change then. This number does, and it is rare enough to record everything again. */
static uint64_t hash_default_edits(const sheaf_doc *doc)
{
    uint64_t hash = 0;
    flaw_search search = flaw_search_begin(doc);
    EACH (layout, doc->layouts) {
        const translation *translated = (*layout)->translation;
        if (!translated || !translated->needs_views || !layout_is_tracked(*layout))
            continue;
        for (size_t i = 0; i < translated->field_count; i++)
            if (field_follows_default(&translated->fields[i]))
                hash += hash_edits_of_default(&search, *layout, &translated->fields[i]);
    }
    flaw_search_end(&search);
    return hash;
}

/* ---- Steps ---- */

void recording_begin(step_recording *recording)
{
    const history_recorder *recorder = &recording->recorder;
    recording->wish = recorder->wish ? recorder->wish(recorder->context) : RECORD_NOTHING;
    if (recording->wish != RECORD_CHANGES || recording->needs_everything)
        recording_abandon(recording);
}

void recording_begin_pass(step_recording *recording)
{
    if (recording->wish == RECORD_CHANGES && recording->default_edits != hash_default_edits(recording->history->doc))
        recording_abandon(recording);
}

void recording_end_pass(step_recording *recording)
{
    if (recording->wish == RECORD_CHANGES && recording->spare_choices != spare_choice_count(recording->history->doc))
        recording_abandon(recording);
    if (recording->wish != RECORD_CHANGES)
        return;
    record_queue(recording);
    recording->default_edits = hash_default_edits(recording->history->doc);
}

static void record_everything(step_recording *recording)
{
    sheaf_history *history = recording->history;
    drop_step(recording);
    checkpoint_clear_states(history->doc, CHECKPOINT_QUEUED | CHECKPOINT_RECORDED);
    for (uint64_t which = 0; which < ROOTS; which++)
        record_root(recording, which, NULL, history->roots[which]);
    record_queue(recording);
    recording->default_edits = hash_default_edits(history->doc);
    recording->spare_choices = spare_choice_count(history->doc);
}

void recording_end(step_recording *recording, const char *label, bool has_new_position)
{
    if (recording->wish == RECORD_EVERYTHING)
        record_everything(recording);
    else if (recording->wish == RECORD_NOTHING)
        return;
    if (recording->changes.records.failed)
        fail_memory(&recording->failure);
    bool has_everything = recording->wish == RECORD_EVERYTHING;
    bool has_news = has_new_position || has_everything || recording->changes.records.size > recording->waiting_size;
    recording->wish = RECORD_NOTHING;
    if (!has_news && !recording->failure)
        return;
    recorded_step step = {recording->failure ? NULL : &recording->changes,
                          recording->failure,
                          has_everything,
                          history_position(recording->history),
                          label,
                          cursor_over(&recording->guards)};
    recording->needs_everything = !recording->recorder.record(recording->recorder.context, &step) || !step.changes;
    drop_step(recording);
}

void history_set_recorder(sheaf_history *history, history_recorder recorder)
{
    history->recording.recorder = recorder;
}

void history_record_everything_next(sheaf_history *history)
{
    recording_abandon(&history->recording);
}

void history_record_everything(sheaf_history *history)
{
    recording_abandon(&history->recording);
    recording_begin(&history->recording);
    recording_end(&history->recording, "", false);
}

/* ---- Building on a file ---- */

static bool has_weak_references(const sheaf_field *fields, size_t count)
{
    for (const sheaf_field *field = fields; field < fields + count; field++)
        if (field->type.weak ||
            (field->type.items && has_weak_references(field->type.items->fields, field->type.items->field_count)))
            return true;
    return false;
}

static bool refers_only_to_recorded(void *heap, value_run *run)
{
    for (size_t i = 0; run->field->type.weak && i < run->count; i++)
        if (heap_has_object(heap, run->targets[i]) && layout_is_tracked(layout_of(run->targets[i])) &&
            !is_recorded(run->targets[i]))
            return false;
    return true;
}

/* A file has NULL for a weak reference to what it lacks. An undo may bring that object back. */
static void record_weak_references(step_recording *recording, const object_layout *layout)
{
    EACH_OBJECT (object, layout) {
        if (!is_recorded(object) ||
            walk_held_references(layout, checkpoint_of(object), refers_only_to_recorded, &layout->doc->heap))
            continue;
        stored_side side = side_of(recording, object, NULL, 0);
        record_difference(recording, object_id(object), side, side, NULL, 0);
        release_side(side);
    }
}

void history_note_stored(sheaf_history *history, void *const *objects, size_t count)
{
    step_recording *recording = &history->recording;
    sheaf_doc *doc = history->doc;
    recording_abandon(recording);
    if (history->needs_full_pass || history->needs_renewal)
        return;
    checkpoint_clear_states(doc, CHECKPOINT_QUEUED | CHECKPOINT_RECORDED);
    for (size_t i = 0; i < count; i++) {
        uint8_t *state = checkpoint_state(objects[i]);
        if (!state)
            return;
        *state |= CHECKPOINT_RECORDED;
    }
    recording->builds_on_file = true;
    recording->differ.trusts_pointers = false;
    /* By index, since making views may add layouts. */
    for (size_t i = 0; i < doc->layouts.count; i++) {
        const object_layout *layout = doc->layouts.items[i];
        if (layout_is_tracked(layout) && (layout->has_tags || has_weak_references(layout->fields, layout->field_count)))
            record_weak_references(recording, layout);
    }
    recording->differ.trusts_pointers = true;
    void *lost_and_found = history->roots[LOST_AND_FOUND_ROOT];
    if (lost_and_found && !is_recorded(lost_and_found))
        record_root(recording, LOST_AND_FOUND_ROOT, NULL, lost_and_found);
    record_queue(recording);
    recording->waiting_size = recording->changes.records.size;
    recording->default_edits = hash_default_edits(doc);
    recording->spare_choices = spare_choice_count(doc);
    recording->needs_everything = false;
}
