#include "object/history/pass.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/heap/hook_storage.h"
#include "object/history/history_holdings.h"
#include "object/mirror/mirror.h"

#include <inttypes.h>

history_pass pass_begin(sheaf_history *history)
{
    const sheaf_allocator *allocator = doc_allocator(history->doc);
    return (history_pass){history, .runs_hooks = true, .records.allocator = allocator,
                          .problems = flaw_list_empty(history->doc), .log.arena.allocator = *allocator};
}

void pass_end(history_pass *pass)
{
    sheaf_doc *doc = pass->history->doc;
    const sheaf_allocator *allocator = doc_allocator(doc);
    buffer_free(&pass->records);
    buffer_free(&pass->problems.lines);
    memory_free(allocator, pass->changed.items);
    memory_free(allocator, pass->flawed.items);
    memory_free(allocator, pass->queue.items);
    memory_free(allocator, pass->field_indices.items);
    write_log_clear(&pass->log);
    if (hook_storage_wants_sweep(&doc->heap))
        history_sweep_hook_storage(pass->history);
}

static bool enqueue(history_pass *pass, void *object)
{
    return VECTOR_PUSH(doc_allocator(pass->history->doc), pass->queue, object);
}

static bool list_change(history_pass *pass, changed_fields *list, void *object, const sheaf_field *field)
{
    return VECTOR_PUSH(doc_allocator(pass->history->doc), *list, (sheaf_changed_field){object, field});
}

/* ---- Hooks ---- */

static bool has_hook_to_run(const object_layout *layout)
{
    return (layout->hooks & HOOK_WILL_SAVE) && layout_is_tracked(layout);
}

/* False when memory runs out. */
static bool run_hook(history_pass *pass, void *object)
{
    if (!has_hook_to_run(layout_of(object)))
        return true;
    doc_heap *heap = &pass->history->doc->heap;
    sheaf_error *cause = NULL;
    hook_storage_switch(heap);
    hooks_will_save(object, &cause);
    hook_storage_switch(heap);
    sheaf_code code = sheaf_error_code(cause);
    if (code == SHEAF_ERROR_HOOK) {
        flaw_list_printf(&pass->problems, "%s", sheaf_error_message(cause));
        pass->has_refusal = true;
    }
    sheaf_error_free(cause);
    return code != SHEAF_ERROR_MEMORY;
}

/* With `object` NULL, of all. A mirror's earlier strings and arrays are garbage at once, like those of a hook. */
static bool fetch_mirrors(sheaf_doc *doc, void *object)
{
    hook_storage_switch(&doc->heap);
    bool ok = object ? mirrors_fetch(object, NULL) : mirrors_fetch_all(doc, NULL, NULL);
    hook_storage_switch(&doc->heap);
    return ok;
}

static bool needs_preparing(const object_layout *layout)
{
    return (layout->hooks & (HOOK_WILL_SAVE | HOOK_MIRRORS)) && layout_is_tracked(layout);
}

static bool prepare(history_pass *pass, void *object)
{
    return !needs_preparing(layout_of(object)) || (run_hook(pass, object) && fetch_mirrors(pass->history->doc, object));
}

static bool list_objects_with_hooks(const sheaf_doc *doc, object_vector *objects)
{
    EACH (layout, doc->layouts) {
        if (!has_hook_to_run(*layout))
            continue;
        EACH_OBJECT (object, *layout)
            if (!VECTOR_PUSH(doc_allocator(doc), *objects, object))
                return false;
    }
    return true;
}

/* The objects that hooks make have theirs run too, or the next commit would find an edit in them. */
bool pass_run_hooks(history_pass *pass)
{
    sheaf_doc *doc = pass->history->doc;
    object_vector objects = {0};
    id_vector made = {0};
    bool ok = list_objects_with_hooks(doc, &objects);
    doc->ids.made = &made;
    EACH (object, objects)
        ok = ok && run_hook(pass, *object);
    for (size_t i = 0; ok && i < made.count; i++) {
        void *object = sheaf_doc_find(doc, made.items[i]);
        ok = !object || run_hook(pass, object);
    }
    doc->ids.made = NULL;
    memory_free(doc_allocator(doc), objects.items);
    memory_free(doc_allocator(doc), made.items);
    return ok && fetch_mirrors(doc, NULL);
}

/* ---- Looking at one object ---- */

/* What a step refers to has to have a checkpoint. A lack of memory shows in the records. */
static bool enqueue_if_new(void *context, void *target)
{
    history_pass *pass = context;
    if (layout_is_tracked(layout_of(target)) && !checkpoint_state(target) && !enqueue(pass, target))
        pass->records.failed = true;
    return true;
}

static bool enqueue_new_targets(void *context, value_run *run)
{
    history_pass *pass = context;
    for (size_t i = 0; i < run->count; i++)
        if (heap_has_object(&pass->history->doc->heap, run->targets[i]))
            enqueue_if_new(pass, run->targets[i]);
    return true;
}

/* Gives whether the encoder has met one since the last call. */
static bool note_flaw(history_pass *pass, const void *object, const sheaf_field *field)
{
    value_encoder *reader = &pass->history->differ.encoders[NEW_SIDE];
    if (!reader->flaw)
        return false;
    flaw_list_printf(&pass->problems, "%s%s%s of object %" PRIu64 " %s", sheaf_shape_name(sheaf_shape_of(object)),
                     field ? "." : "'s field", field ? field->name : "", sheaf_id(object), reader->flaw);
    reader->flaw = NULL;
    return true;
}

/* An array that a second list has got is no longer safe to write to. */
static bool disown_if_shared(void *own_arrays, value_run *run)
{
    void *owner = hash_map_get(own_arrays, (uintptr_t)run->items);
    if (owner && owner != field_list(run->field, run->base))
        hash_map_remove(own_arrays, (uintptr_t)run->items, owner);
    return true;
}

static bool take_new_object(history_pass *pass, void *object)
{
    if (pass->is_trial)
        return true;
    if (!checkpoint_take(&pass->history->differ, object))
        return false;
    if (!note_flaw(pass, object, NULL) && pass->history->own_arrays.count > 0)
        walk_values(layout_of(object), object, WALK_LISTS, disown_if_shared, &pass->history->own_arrays);
    if (pass->is_partial)
        walk_held_references(layout_of(object), checkpoint_of(object), enqueue_new_targets, pass);
    return pass->history->observers.count == 0 || list_change(pass, &pass->changed, object, NULL);
}

static bool is_at(const sheaf_field *field, size_t offset)
{
    return field && field->offset == offset;
}

/* A field that the program cannot see holds something of one that it can, such as the carried members of a list. */
static size_t visible_index(const object_layout *layout, size_t index)
{
    if (index < layout->shape->field_count)
        return index;
    size_t offset = layout->fields[index].offset;
    const translated_field *field = layout->translation->fields;
    while (!is_at(field->unedited, offset) && !is_at(field->baseline, offset) && !is_at(field->full.to, offset) &&
           !is_at(field->step, offset))
        field++;
    size_t visible = 0;
    while (layout->fields[visible].offset != field->known->offset)
        visible++;
    return visible;
}

static bool list_changed_field(history_pass *pass, void *object, size_t index)
{
    const object_layout *layout = layout_of(object);
    size_t visible = visible_index(layout, index);
    for (size_t i = 0; visible != index && i < pass->field_indices.count; i++)
        if (visible_index(layout, pass->field_indices.items[i]) == visible)
            return true;
    return list_change(pass, &pass->changed, object, &layout->shape->fields[visible]);
}

static bool compare_field(history_pass *pass, void *object, const void *committed, size_t index)
{
    const sheaf_field *field = &layout_of(object)->fields[index];
    size_t size_before = pass->records.size;
    bool differs = diff_field(&pass->history->differ, index, (field_in_struct){field, committed},
                              (field_in_struct){field, object});
    if (note_flaw(pass, object, field)) {
        buffer_truncate(&pass->records, size_before);
        return list_change(pass, &pass->flawed, object, field);
    }
    if (!differs)
        return true;
    return list_changed_field(pass, object, index) &&
           VECTOR_PUSH(doc_allocator(pass->history->doc), pass->field_indices, (uint32_t)index);
}

static bool commit_fields(history_pass *pass, void *object)
{
    sheaf_history *history = pass->history;
    const object_layout *layout = layout_of(object);
    recording_add_object(&history->recording, object, pass->field_indices.items, pass->field_indices.count);
    EACH (index, pass->field_indices) {
        const sheaf_field *field = &layout->fields[*index];
        if (!checkpoint_update(&history->differ, &pass->log, object, field))
            return false;
        if (history->own_arrays.count > 0)
            walk_field(field, object, NULL, NULL, WALK_LISTS, disown_if_shared, &history->own_arrays);
    }
    if (pass->is_partial && layout->has_tags)
        walk_full_item_values(layout, checkpoint_of(object),
                              &(value_visitor){WALK_REFERENCES, enqueue_new_targets, pass});
    return true;
}

static bool look_at(history_pass *pass, void *object)
{
    const object_layout *layout = layout_of(object);
    const void *committed = checkpoint_of(object);
    if (!committed)
        return !layout_is_tracked(layout) || take_new_object(pass, object);
    pass->history->differ.record.id = object_id(object);
    pass->field_indices.count = 0;
    for (size_t i = 0; i < layout->field_count; i++)
        if (!compare_field(pass, object, committed, i))
            return false;
    return pass->is_trial || pass->field_indices.count == 0 || commit_fields(pass, object);
}

static bool look_at_root(history_pass *pass, uint64_t which)
{
    sheaf_history *history = pass->history;
    void *root = *doc_root_place(history->doc, which), **committed = &history->roots[which];
    if (root == *committed)
        return true;
    if (root && !heap_has_object(&history->doc->heap, root)) {
        flaw_list_printf(&pass->problems, "the root " STRAY_REFERENCE);
        return true;
    }
    record_write(&pass->records,
                 &(change_record){RECORD_OF_ROOT, which, .roots = {sheaf_id(*committed), sheaf_id(root)}});
    pass->has_new_root |= which == FIRST_ROOT;
    if (pass->is_trial)
        return true;
    if (root && pass->is_partial)
        enqueue_if_new(pass, root);
    recording_add_root(&history->recording, which, *committed, root);
    if (!write_log_keep(&pass->log, committed, sizeof *committed))
        return false;
    *committed = root;
    return true;
}

/* ---- Running ---- */

void pass_take_back(history_pass *pass)
{
    write_log_take_back(&pass->log, NULL);
    pass->history->needs_full_pass = true;
    recording_abandon(&pass->history->recording);
}

/* The first `prepared` objects of the queue have had their hooks run. The others were new when they were added. */
static bool look_at_queue(history_pass *pass, size_t prepared)
{
    for (uint64_t which = 0; which < ROOTS; which++)
        if (!look_at_root(pass, which))
            return false;
    for (size_t i = 0; i < pass->queue.count; i++) {
        void *object = pass->queue.items[i];
        if (i >= prepared && checkpoint_state(object))
            continue;
        if (i >= prepared && pass->runs_hooks && needs_preparing(layout_of(object))) {
            if (!prepare(pass, object))
                return false;
            field_differ_release_scratch(&pass->history->differ);
        }
        if (!look_at(pass, object))
            return false;
    }
    return !pass->records.failed;
}

static bool run(history_pass *pass, sheaf_error **error)
{
    sheaf_history *history = pass->history;
    field_differ *differ = &history->differ;
    differ->out = &pass->records;
    differ->encoders[NEW_SIDE].names = pass->is_partial ? enqueue_if_new : NULL;
    differ->encoders[NEW_SIDE].context = pass;
    write_log_clear(&pass->log);
    if (!pass->is_trial)
        recording_begin_pass(&history->recording);
    bool ok = look_at_queue(pass, pass->queue.count);
    differ->encoders[NEW_SIDE].names = NULL;
    pass->queue.count = 0;
    field_differ_release_scratch(&pass->history->differ);
    if (!ok) {
        pass_take_back(pass);
        return fail_memory(error);
    }
    if (!pass->is_trial)
        recording_end_pass(&history->recording);
    return true;
}

static bool find_differing(history_pass *pass)
{
    sheaf_history *history = pass->history;
    pass->queue.count = 0;
    bytes_sort_large(&history->doc->heap);
    return checkpoint_find_differing(history->doc, &history->differ.plans, &pass->queue);
}

bool pass_over_everything(history_pass *pass, sheaf_error **error)
{
    if (pass->history->needs_renewal && !pass_renew_checkpoint(pass, error))
        return false;
    if ((pass->runs_hooks && !pass_run_hooks(pass)) || !find_differing(pass))
        return fail_memory(error);
    pass->is_partial = false;
    if (!run(pass, error))
        return false;
    pass->history->needs_full_pass &= pass->is_trial;
    return true;
}

bool pass_over_objects(history_pass *pass, void *const *objects, size_t count, sheaf_error **error)
{
    if (pass->history->needs_full_pass || pass->history->needs_renewal)
        return pass_over_everything(pass, error);
    for (size_t i = 0; i < count; i++)
        if ((pass->runs_hooks && !prepare(pass, objects[i])) || !enqueue(pass, objects[i]))
            return fail_memory(error);
    pass->is_partial = true;
    return run(pass, error);
}

static bool renew_object(history_pass *pass, void *object)
{
    if (!checkpoint_of(object))
        return take_new_object(pass, object);
    const object_layout *layout = layout_of(object);
    for (size_t i = 0; i < layout->field_count; i++)
        if (!checkpoint_update(&pass->history->differ, NULL, object, &layout->fields[i]))
            return false;
    return list_change(pass, &pass->changed, object, NULL);
}

bool pass_renew_checkpoint(history_pass *pass, sheaf_error **error)
{
    sheaf_history *history = pass->history;
    bool was_trial = pass->is_trial;
    pass->is_trial = pass->is_partial = false;
    for (uint64_t which = 0; which < ROOTS; which++) {
        void *root = *doc_root_place(history->doc, which);
        history->roots[which] = heap_has_object(&history->doc->heap, root) ? root : NULL;
    }
    bool ok = find_differing(pass);
    if (pass->queue.count > 0)
        recording_abandon(&history->recording);
    EACH (object, pass->queue)
        ok = ok && renew_object(pass, *object);
    pass->queue.count = 0;
    pass->is_trial = was_trial;
    history->differ.encoders[NEW_SIDE].flaw = NULL; /* the next pass finds it again */
    field_differ_release_scratch(&pass->history->differ);
    history->needs_renewal = !ok;
    return ok || fail_memory(error);
}
