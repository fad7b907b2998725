#include "object/history/past_values.h"

#include "object/document/lifetime.h"
#include "object/history/undo.h"

/* A walk away from now, in one direction. */
typedef struct past_walk {
    past_values *past;
    VECTOR(state_entry) entries; /* one for each of the past's changes */
    hash_map farthest;           /* the number of each object's last entry, by its id */
    field_splicer splicer;
    size_t heap_size; /* before the first walk */
} past_walk;

/* The object's values on the far side of this step. At first they are those on its near side. */
static void *values_beyond(past_walk *walk, const history_step *step, bool is_done, void *object)
{
    past_values *past = walk->past;
    const sheaf_allocator *allocator = doc_allocator(past->history->doc);
    void *found = hash_map_get(&walk->farthest, object_id(object));
    size_t nearer = (uintptr_t)found, farther = walk->entries.count + 1;
    void *source = nearer ? walk->entries.items[nearer - 1].saved_values : checkpoint_of(object);
    if (nearer && past->changes.items[nearer - 1].step == step)
        return source;
    if (!VECTOR_RESERVE(allocator, walk->entries, farther) || !VECTOR_RESERVE(allocator, past->changes, farther))
        return NULL;
    void *values = save_values(object, source, NULL);
    if (!values)
        return NULL;
    walk->entries.items[walk->entries.count++] = (state_entry){object, values};
    past->changes.items[past->changes.count++] = (past_change){step, is_done, nearer, farther};
    hash_map_remove(&walk->farthest, object_id(object), found);
    return hash_map_add(allocator, &walk->farthest, object_id(object), (void *)farther) ? values : NULL;
}

static bool cross_records(past_walk *walk, const history_step *step, bool is_done, cursor records)
{
    change_record record;
    EACH_RECORD (record, records) {
        void *object = record.kind == RECORD_OF_FIELD ? sheaf_doc_find(walk->past->history->doc, record.id) : NULL;
        if (!object || !past_values_cover(walk->past, layout_of(object)))
            continue;
        void *values = values_beyond(walk, step, is_done, object);
        const sheaf_field *field = &layout_of(object)->fields[record.route.fields[0]];
        if (!values || splice_field(&walk->splicer, &record, field, values) != SPLICE_DONE)
            return false;
        write_log_clear(&walk->splicer.log);
    }
    return true;
}

static bool cross_step(past_walk *walk, const history_step *step, bool is_done)
{
    if (!is_done)
        return cross_records(walk, step, false, cursor_over(&step->records));
    buffer inverse = {.allocator = step->records.allocator};
    records_invert(&inverse, cursor_over(&step->records));
    bool ok = !inverse.failed && cross_records(walk, step, true, cursor_over(&inverse));
    buffer_free(&inverse);
    return ok;
}

static bool has_room(const past_walk *walk)
{
    const sheaf_history *history = walk->past->history;
    return history->doc->heap.size - walk->heap_size <= MAX(history->steps.most_memory, walk->heap_size);
}

static bool walk_steps(past_walk *walk, const history_step *step, bool is_done, size_t *count)
{
    bool ok = true;
    for (; ok && step && has_room(walk); step = is_done ? step->earlier : step->later, ++*count)
        ok = cross_step(walk, step, is_done);
    hash_map_free(doc_allocator(walk->past->history->doc), &walk->farthest);
    return ok;
}

bool past_values_make(past_values *past)
{
    sheaf_history *history = past->history;
    sheaf_doc *doc = history->doc;
    sheaf_state_free(past->state);
    past->state = NULL;
    past->changes.count = past->done_count = past->undone_count = 0;
    past_walk walk = {past, .splicer = step_splicer(history), .heap_size = doc->heap.size};
    if (walk_steps(&walk, history->steps.done, true, &past->done_count) &&
        walk_steps(&walk, step_to_redo(&history->steps), false, &past->undone_count))
        past->state = state_of_entries(doc, walk.entries.items, walk.entries.count, NULL);
    for (size_t i = 0; !past->state && i < walk.entries.count; i++)
        slot_release(walk.entries.items[i].saved_values);
    write_log_clear(&walk.splicer.log);
    memory_free(doc_allocator(doc), walk.entries.items);
    return past->state != NULL;
}

void past_values_free(past_values *past)
{
    sheaf_state_free(past->state);
    hash_map_free(doc_allocator(past->history->doc), &past->layouts);
    memory_free(doc_allocator(past->history->doc), past->changes.items);
    *past = (past_values){.history = past->history};
}

void past_values_drop_steps_beyond(const past_values *past)
{
    step_list *steps = &past->history->steps;
    if (!past->state)
        return;
    while (steps->done_count > past->done_count)
        steps_drop_oldest(steps, SHEAF_HORIZON_BOUND);
    while (steps->count - steps->done_count > past->undone_count)
        steps_drop_newest(steps);
}

void past_values_write(past_values *past, const history_step *step, buffer *records)
{
    field_differ *differ = &past->history->differ;
    differ->out = records;
    for (; past->written < past->changes.count && past->changes.items[past->written].step == step; past->written++) {
        const past_change *change = &past->changes.items[past->written];
        const state_entry *entries = past->state->entries, *farther = &entries[change->farther - 1];
        const void *nearer = change->nearer ? entries[change->nearer - 1].saved_values : checkpoint_of(farther->object);
        const object_layout *layout = layout_of(farther->object);
        differ->record.id = object_id(farther->object);
        diff_fields(differ, layout->fields, layout->field_count, change->is_done ? farther->saved_values : nearer,
                    change->is_done ? nearer : farther->saved_values);
    }
    differ->encoders[NEW_SIDE].flaw = NULL;
    field_differ_release_scratch(differ);
}
