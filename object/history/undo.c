/* Undo, redo and rollback. Each writes records into the objects, and then lets the hooks catch up. What those change is
 * no step: it joins the checkpoint, and the steps on either side. */
#include "object/history/undo.h"

#include "base/error.h"
#include "object/document/class_hooks.h"
#include "object/document/object_writer.h"
#include "object/history/pass.h"

#include <assert.h>

typedef struct time_move {
    sheaf_history *history;
    history_pass pass;
    object_writer writer;
    field_splicer splicer;
    sheaf_error *refusal; /* of a did_open */
} time_move;

/* Only a new object's stray reference can have put an id there that the history does not keep alive. */
static bool find_target(void *doc, const sheaf_field *field, uint64_t id, void **target)
{
    (void)field;
    *target = sheaf_doc_find(doc, id);
    return true;
}

field_splicer step_splicer(sheaf_history *history)
{
    sheaf_doc *doc = history->doc;
    return (field_splicer){{store_in(doc), .has_tags = true, find_target, doc},
                           .log.arena.allocator = *doc_allocator(doc),
                           .own_arrays = &history->own_arrays};
}

static time_move move_begin(sheaf_history *history)
{
    time_move move = {history, pass_begin(history), object_writer_begin(history->doc),
                      .splicer = step_splicer(history)};
    move.writer.is_fetched = true;
    return move;
}

static bool move_end(time_move *move, bool ok, sheaf_error **error)
{
    write_log_clear(&move->splicer.log);
    object_writer_free(&move->writer);
    pass_end(&move->pass);
    if (move->refusal)
        return fail_with(error, move->refusal);
    return ok;
}

/* ---- Writing ---- */

static bool write_record(time_move *move, const change_record *record)
{
    sheaf_doc *doc = move->history->doc;
    if (record->kind == RECORD_OF_ROOT) {
        void **root = doc_root_place(doc, record->id);
        if (!write_log_keep(&move->splicer.log, root, sizeof *root))
            return false;
        *root = record->roots[NEW_SIDE] ? sheaf_doc_find(doc, record->roots[NEW_SIDE]) : NULL;
        return true;
    }
    void *object = sheaf_doc_find(doc, record->id);
    if (!object_writer_open(&move->writer, object, NULL))
        return false;
    const sheaf_field *field = &layout_of(object)->fields[record->route.fields[0]];
    splice_outcome outcome = splice_field(&move->splicer, record, field, object);
    assert(outcome == SPLICE_DONE || outcome == SPLICE_NO_MEMORY);
    return outcome == SPLICE_DONE;
}

/* False when memory runs out, and then the caller takes the log back. */
static bool write_records(time_move *move, cursor records)
{
    change_record record;
    EACH_RECORD (record, records)
        if (!write_record(move, &record))
            return false;
    return true;
}

static bool write_inverse(time_move *move, cursor records)
{
    buffer inverse = {.allocator = doc_allocator(move->history->doc)};
    records_invert(&inverse, records);
    bool ok = !inverse.failed && write_records(move, cursor_over(&inverse));
    buffer_free(&inverse);
    return ok;
}

/* Records fit only the values of the checkpoint. So what could not be committed gets those back. */
static bool mend_flaws(time_move *move, const changed_fields *flawed)
{
    sheaf_doc *doc = move->history->doc;
    EACH (flaw, *flawed) {
        if (!object_writer_open(&move->writer, flaw->object, NULL) ||
            !write_log_keep(&move->splicer.log, (char *)flaw->object + flaw->field->offset, field_size(flaw->field)))
            return false;
        if (!fields_clone(store_in(doc), flaw->field, 1, flaw->object, checkpoint_of(flaw->object)))
            return false;
    }
    for (uint64_t which = 0; which < ROOTS; which++) {
        void **root = doc_root_place(doc, which);
        if (*root && !heap_has_object(&doc->heap, *root))
            *root = move->history->roots[which];
    }
    return true;
}

/* ---- Letting the hooks catch up ---- */

static bool has_hooks(const sheaf_doc *doc)
{
    EACH (layout, doc->layouts)
        if (((*layout)->hooks & (HOOK_WILL_SAVE | HOOK_DID_OPEN)) && !(*layout)->builtin && layout_has_objects(*layout))
            return true;
    return false;
}

/* Whether a hook has changed an object that was just written, and that has no will_save of its own. */
static bool is_written_over(const time_move *move, size_t first_changed)
{
    const changed_fields *changed = &move->pass.changed;
    for (size_t i = first_changed; i < changed->count; i++) {
        const void *object = changed->items[i].object;
        if (object_set_position(&move->writer.objects, object) && !(layout_of(object)->hooks & HOOK_WILL_SAVE))
            return true;
    }
    return false;
}

static bool open_all_with_private_state(time_move *move)
{
    EACH_DOC_OBJECT (object, move->history->doc)
        if ((layout_of(object)->hooks & HOOK_WILL_SAVE) && checkpoint_of(object) &&
            !object_writer_open(&move->writer, object, NULL))
            return false;
    return true;
}

/* Where memory runs out, the hooks' results are left for the next commit. */
static bool absorb_hook_results(time_move *move)
{
    history_pass *pass = &move->pass;
    buffer_truncate(&pass->records, 0);
    pass->runs_hooks = true;
    if (!pass_over_everything(pass, NULL))
        return false;
    steps_absorb(&move->history->steps, cursor_over(&pass->records));
    return true;
}

/* A class may keep its state in another object's fields, and nothing tells which class. Its will_save then writes the
 * old state over what was restored. So that is restored again, and this time every such class hears of it. */
static void run_hooks(time_move *move)
{
    size_t first_changed = move->pass.changed.count;
    write_log_clear(&move->splicer.log);
    object_writer_close(&move->writer, &move->refusal);
    if (move->writer.objects.objects.count == 0 || !has_hooks(move->history->doc))
        return;
    if (!absorb_hook_results(move) || !is_written_over(move, first_changed))
        return;
    if (!write_inverse(move, cursor_over(&move->pass.records)) || !open_all_with_private_state(move)) {
        write_log_take_back(&move->splicer.log, NULL);
        return;
    }
    object_writer_close(&move->writer, &move->refusal);
    absorb_hook_results(move);
}

static void finish(time_move *move, sheaf_event_kind kind, const char *label)
{
    sheaf_history *history = move->history;
    run_hooks(move);
    recording_end(&history->recording, label, kind != SHEAF_EVENT_ROLLBACK);
    observers_tell(history, (sheaf_event){kind, label, .has_new_root = move->pass.has_new_root}, &move->pass.changed);
}

/* ---- Undo and redo ---- */

static bool write_step(time_move *move, const history_step *step, bool is_undo, sheaf_error **error)
{
    cursor records = cursor_over(&step->records);
    if (!mend_flaws(move, &move->pass.flawed) ||
        !(is_undo ? write_inverse(move, records) : write_records(move, records)))
        return fail_memory(error);
    const object_vector *written = &move->writer.objects.objects;
    move->pass.runs_hooks = false;
    return pass_over_objects(&move->pass, written->items, written->count, error);
}

/* The label is copied, since the step may go when memory runs out. */
static bool move_by_one_step(time_move *move, bool is_undo, sheaf_error **error)
{
    sheaf_history *history = move->history;
    if (!history_commit_before_moving(history, &move->pass.flawed, error))
        return false;
    const history_step *step = is_undo ? history->steps.done : step_to_redo(&history->steps);
    if (!step)
        return false;
    char *label = memory_strdup(doc_allocator(history->doc), step->label);
    recording_begin(&history->recording);
    bool ok = label ? write_step(move, step, is_undo, error) : fail_memory(error);
    if (ok) {
        (is_undo ? steps_go_back : steps_go_forward)(&history->steps);
        finish(move, is_undo ? SHEAF_EVENT_UNDO : SHEAF_EVENT_REDO, label);
    } else {
        write_log_take_back(&move->splicer.log, NULL);
    }
    memory_free(doc_allocator(history->doc), label);
    return ok;
}

bool sheaf_history_undo(sheaf_history *history, sheaf_error **error)
{
    if (!doc_check_not_in_hook(history->doc, "undone", error))
        return false;
    time_move move = move_begin(history);
    return move_end(&move, move_by_one_step(&move, true, error), error);
}

bool sheaf_history_redo(sheaf_history *history, sheaf_error **error)
{
    if (!doc_check_not_in_hook(history->doc, "redone", error))
        return false;
    time_move move = move_begin(history);
    return move_end(&move, move_by_one_step(&move, false, error), error);
}

/* ---- Rollback ---- */

static bool list_mended(history_pass *pass)
{
    EACH (flaw, pass->flawed)
        if (!VECTOR_PUSH(doc_allocator(pass->history->doc), pass->changed, (sheaf_changed_field){flaw->object, NULL}))
            return false;
    return true;
}

static bool roll_back(time_move *move, sheaf_error **error)
{
    history_pass *pass = &move->pass;
    pass->is_trial = true;
    if (!pass_over_everything(pass, error))
        return false;
    pass->is_trial = false;
    if (!list_mended(pass) || !mend_flaws(move, &pass->flawed) || !write_inverse(move, cursor_over(&pass->records))) {
        write_log_take_back(&move->splicer.log, NULL);
        return fail_memory(error);
    }
    recording_begin(&move->history->recording);
    finish(move, SHEAF_EVENT_ROLLBACK, "");
    return true;
}

bool sheaf_history_rollback(sheaf_history *history, sheaf_error **error)
{
    if (!doc_check_not_in_hook(history->doc, "rolled back", error))
        return false;
    time_move move = move_begin(history);
    return move_end(&move, roll_back(&move, error), error);
}
