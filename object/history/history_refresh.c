#include "object/history/history_refresh.h"

#include "base/error.h"
#include "catalog/match.h"
#include "object/history/pass.h"
#include "object/stored/baseline.h"

#define NO_FIELD UINT32_MAX /* the class has dropped it */
#define OTHER_TYPE (NO_FIELD - 1)

/* ---- Before ---- */

static bool note_list(history_refresh *refresh, hash_map *noted, const void *object, uint32_t index)
{
    const sheaf_allocator *allocator = &refresh->arena.allocator;
    const sheaf_field *field = &layout_of(object)->fields[index];
    uint64_t key = (uintptr_t)object + field->offset;
    if (field_is_flat(field) || hash_map_get(noted, key))
        return true;
    return hash_map_add(allocator, noted, key, noted) &&
           VECTOR_PUSH(allocator, refresh->lists, (edited_list){object_id(object), field_hash(field, object), index});
}

static bool note_record(history_refresh *refresh, hash_map *noted, const change_record *record)
{
    const void *object = record->kind == RECORD_OF_FIELD ? sheaf_doc_find(refresh->history->doc, record->id) : NULL;
    if (!object)
        return true;
    if (!hash_map_get(&refresh->old_layouts, record->id) &&
        !hash_map_add(&refresh->arena.allocator, &refresh->old_layouts, record->id, layout_of(object)))
        return false;
    return note_list(refresh, noted, object, record->route.fields[0]);
}

static bool note_steps(history_refresh *refresh)
{
    hash_map noted = {0};
    bool ok = true;
    change_record record;
    for (const history_step *step = refresh->history->steps.oldest; step; step = step->later)
        EACH_RECORD (record, cursor_over(&step->records))
            ok = ok && note_record(refresh, &noted, &record);
    hash_map_free(&refresh->arena.allocator, &noted);
    return ok;
}

static void release(history_refresh *refresh)
{
    const sheaf_allocator *allocator = &refresh->arena.allocator;
    past_values_free(&refresh->past);
    hash_map_free(allocator, &refresh->old_layouts);
    hash_map_free(allocator, &refresh->matches);
    hash_map_free(allocator, &refresh->ending_layouts);
    memory_free(allocator, refresh->lists.items);
    arena_free(&refresh->arena);
}

static bool commit_sound_document(sheaf_history *history, sheaf_error **error)
{
    changed_fields flawed = {0};
    bool ok = history_commit_before_moving(history, &flawed, error);
    if (ok && flawed.count > 0)
        ok = fail(error, SHEAF_ERROR_USAGE, "%s.%s cannot be read; sheaf_history_rollback mends it",
                  sheaf_shape_name(sheaf_shape_of(flawed.items->object)), flawed.items->field->name);
    memory_free(doc_allocator(history->doc), flawed.items);
    return ok;
}

bool history_refresh_begin(history_refresh *refresh, sheaf_history *history, sheaf_error **error)
{
    *refresh = (history_refresh){history, .past.history = history, .arena.allocator = *doc_allocator(history->doc)};
    if (!commit_sound_document(history, error))
        return false;
    if (note_steps(refresh))
        return true;
    release(refresh);
    return fail_memory(error);
}

/* ---- Meanwhile ---- */

static bool add_layout(history_refresh *refresh, hash_map *layouts, object_layout *layout)
{
    return hash_map_get(layouts, (uintptr_t)layout) ||
           hash_map_add(&refresh->arena.allocator, layouts, (uintptr_t)layout, layout);
}

bool history_refresh_prepare(history_refresh *refresh, const view_set *views, const class_binding *bound,
                             bool *has_new_states)
{
    past_values *past = &refresh->past;
    size_t covered = past->layouts.count;
    for (size_t i = 0; !refresh->has_unfit_past && i < views->variants.count; i++) {
        const view_variant *variant = views->variants.items[i];
        layout_change change = layout_change_for(&refresh->arena, variant, bound->classes[i]);
        if (refresh->arena.failed)
            return false;
        if (change != LAYOUT_KEEPS_RECORDS &&
            !add_layout(refresh, change == LAYOUT_NEEDS_PAST ? &past->layouts : &refresh->ending_layouts,
                        variant->layout))
            return false;
    }
    if (past->layouts.count == covered)
        return true;
    if (!past_values_make(past))
        return false;
    *has_new_states = past->changes.count > 0;
    return true;
}

bool history_refresh_give_up_past(history_refresh *refresh)
{
    refresh->has_unfit_past = refresh->past.changes.count > 0;
    past_values_free(&refresh->past);
    return refresh->has_unfit_past;
}

/* A placeholder may also move unforeseen, when it is demoted. */
void history_refresh_note_move(history_refresh *refresh, const void *old_object)
{
    const object_layout *from = layout_of(old_object);
    refresh->has_moved = true;
    refresh->has_retyped |= hash_map_get(&refresh->ending_layouts, (uintptr_t)from) ||
                            (from->is_placeholder && !past_values_cover(&refresh->past, from));
}

/* ---- After ---- */

/* A field's index in another layout, or NO_FIELD or OTHER_TYPE. */
static uint32_t new_index(history_refresh *refresh, const object_layout *from, const object_layout *to, uint32_t index)
{
    if (from == to)
        return index;
    const shape_match *match = shape_compare_cached(&refresh->arena, &refresh->matches, from->shape, to->shape);
    refresh->arena.failed |= !match;
    if (!match || index >= from->shape->field_count)
        return OTHER_TYPE;
    if (!match->fields[index].to)
        return NO_FIELD;
    uint32_t found = (uint32_t)(match->fields[index].to - to->shape->fields);
    return types_share_records(&from->fields[index].type, &to->fields[found].type) ? found : OTHER_TYPE;
}

static bool lists_are_unchanged(history_refresh *refresh)
{
    EACH (list, refresh->lists) {
        const void *object = sheaf_doc_find(refresh->history->doc, list->id);
        const object_layout *layout = layout_of(object);
        const object_layout *from = hash_map_get(&refresh->old_layouts, list->id);
        if (past_values_cover(&refresh->past, from))
            continue;
        uint32_t index = new_index(refresh, from, layout, list->field);
        if (index == NO_FIELD)
            continue;
        if (index == OTHER_TYPE || field_hash(&layout->fields[index], object) != list->hash)
            return false;
    }
    return true;
}

/* Leaves out the records that are made again from the past. */
static bool renumber_record(history_refresh *refresh, change_record *record, buffer *out)
{
    if (record->kind == RECORD_OF_FIELD) {
        const object_layout *from = hash_map_get(&refresh->old_layouts, record->id);
        if (past_values_cover(&refresh->past, from))
            return true;
        uint32_t *index = &record->route.fields[0];
        *index = new_index(refresh, from, layout_of(sheaf_doc_find(refresh->history->doc, record->id)), *index);
        if (*index == NO_FIELD || *index == OTHER_TYPE)
            return *index == NO_FIELD;
    }
    record_write(out, record);
    return true;
}

static bool rewrite_step(history_refresh *refresh, history_step *step)
{
    step_list *steps = &refresh->history->steps;
    buffer records = {.allocator = steps->allocator};
    bool ok = true;
    change_record record;
    EACH_RECORD (record, cursor_over(&step->records))
        ok = ok && renumber_record(refresh, &record, &records);
    past_values_write(&refresh->past, step, &records);
    steps_replace_records(steps, step, records);
    refresh->arena.failed |= records.failed;
    return ok && !records.failed;
}

/* In the order in which the past was made. */
static bool rewrite_steps(history_refresh *refresh)
{
    step_list *steps = &refresh->history->steps;
    past_values_drop_steps_beyond(&refresh->past);
    for (history_step *step = steps->done; step; step = step->earlier)
        if (!rewrite_step(refresh, step))
            return false;
    for (history_step *step = step_to_redo(steps); step; step = step->later)
        if (!rewrite_step(refresh, step))
            return false;
    steps_keep_within_bounds(steps);
    return true;
}

/* Gives false if the steps cannot follow, and sets `*why` if that is for lack of memory. */
static bool follow(history_refresh *refresh, history_pass *pass, refresh_outcome outcome, sheaf_horizon *why)
{
    pass_run_hooks(pass);
    bool is_renewed = pass_renew_checkpoint(pass, NULL);
    if (outcome == REFRESH_MIGRATED || refresh->has_retyped || refresh->has_unfit_past)
        return false;
    if (is_renewed && lists_are_unchanged(refresh) && rewrite_steps(refresh))
        return true;
    if (!is_renewed || refresh->arena.failed)
        *why = SHEAF_HORIZON_BOUND;
    return false;
}

void history_refresh_end(history_refresh *refresh, refresh_outcome outcome)
{
    sheaf_history *history = refresh->history;
    history_pass pass = pass_begin(history);
    sheaf_event event = {SHEAF_EVENT_REFRESH, .label = ""};
    sheaf_horizon why = SHEAF_HORIZON_MIGRATION;
    if (outcome != REFRESH_FAILED && refresh->has_moved) {
        const void *old_root = history->roots[FIRST_ROOT];
        event.has_ended_undo = !follow(refresh, &pass, outcome, &why);
        event.has_new_root = history->doc->root != old_root;
    }
    if (event.has_ended_undo) {
        steps_clear(&history->steps, why);
        steps_take_new_position(&history->steps);
    }
    release(refresh);
    doc_release_unused(history->doc);
    observers_tell(history, event, &pass.changed);
    pass_end(&pass);
}
