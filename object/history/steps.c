#include "object/history/steps.h"

#include "object/changes/change_record.h"

#include <assert.h>

static size_t step_memory(const history_step *step)
{
    return sizeof *step + strlen(step->label) + 1 + step->records.capacity;
}

static void free_step(step_list *steps, history_step *step)
{
    *(step->earlier ? &step->earlier->later : &steps->oldest) = step->later;
    *(step->later ? &step->later->earlier : &steps->newest) = step->earlier;
    steps->count--;
    steps->memory -= step_memory(step);
    buffer_free(&step->records);
    memory_free(steps->allocator, step);
}

void steps_drop_oldest(step_list *steps, sheaf_horizon why)
{
    assert(steps->done);
    if (steps->done == steps->oldest)
        steps->done = NULL;
    steps->done_count--;
    steps->horizon = why;
    free_step(steps, steps->oldest);
}

void steps_drop_newest(step_list *steps)
{
    assert(steps->newest != steps->done);
    free_step(steps, steps->newest);
}

static void drop_undone(step_list *steps)
{
    while (steps->newest != steps->done)
        steps_drop_newest(steps);
}

void steps_clear(step_list *steps, sheaf_horizon why)
{
    drop_undone(steps);
    while (steps->done)
        steps_drop_oldest(steps, why);
    steps->horizon = why;
}

void steps_take_new_position(step_list *steps)
{
    steps->position = ++steps->last_position;
}

void steps_keep_within_bounds(step_list *steps)
{
    while (steps->done_count > 1 && (steps->count > steps->most_steps || steps->memory > steps->most_memory))
        steps_drop_oldest(steps, SHEAF_HORIZON_BOUND);
}

/* With no room to spare. It has failed if memory ran out. */
static buffer copy_of(const sheaf_allocator *allocator, cursor records)
{
    char *bytes = memory_raw(allocator, records.left + 1, 1);
    if (!bytes)
        return (buffer){allocator, .failed = true};
    memcpy(bytes, records.next, records.left);
    bytes[records.left] = '\0';
    return (buffer){allocator, bytes, records.left, .capacity = records.left + 1};
}

bool steps_add(step_list *steps, const char *label, cursor records)
{
    size_t label_size = strlen(label) + 1;
    history_step *step = memory_raw(steps->allocator, sizeof *step + label_size, 1);
    buffer copy = copy_of(steps->allocator, records);
    if (!step || copy.failed) {
        memory_free(steps->allocator, step);
        buffer_free(&copy);
        return false;
    }
    *step = (history_step){steps->done, .before = steps->position, .records = copy, .compact_size = copy.size};
    memcpy(step->label, label, label_size); /* first, since it may be the label of a step to redo */
    drop_undone(steps);
    steps_take_new_position(steps);
    step->after = steps->position;
    *(steps->newest ? &steps->newest->later : &steps->oldest) = step;
    steps->newest = steps->done = step;
    steps->count++;
    steps->done_count++;
    steps->memory += step_memory(step);
    steps_keep_within_bounds(steps);
    return true;
}

void steps_replace_records(step_list *steps, history_step *step, buffer records)
{
    steps->memory += records.capacity - step->records.capacity;
    buffer_free(&step->records);
    step->records = records;
}

/* Only once it has doubled, so that the time stays in proportion. */
static void compact(step_list *steps, history_step *step)
{
    if (step->records.size < 2 * step->compact_size)
        return;
    buffer shorter = {.allocator = steps->allocator};
    records_compact(&shorter, cursor_over(&step->records));
    if (shorter.failed)
        buffer_free(&shorter);
    else
        steps_replace_records(steps, step, shorter);
    step->compact_size = step->records.size;
}

static bool append(step_list *steps, history_step *step, cursor records)
{
    size_t capacity = step->records.capacity;
    buffer_add(&step->records, records.next, records.left);
    if (step->records.failed) {
        step->records.failed = false;
        return false;
    }
    steps->memory += step->records.capacity - capacity;
    compact(steps, step);
    return true;
}

bool steps_add_to_last(step_list *steps, cursor records)
{
    if (!append(steps, steps->done, records))
        return false;
    drop_undone(steps);
    steps_take_new_position(steps);
    steps->done->after = steps->position;
    steps_keep_within_bounds(steps);
    return true;
}

static bool prepend_inverse(step_list *steps, history_step *step, cursor records)
{
    buffer longer = {.allocator = steps->allocator};
    records_invert(&longer, records);
    buffer_add(&longer, step->records.bytes, step->records.size);
    if (longer.failed) {
        buffer_free(&longer);
        return false;
    }
    steps_replace_records(steps, step, longer);
    compact(steps, step);
    return true;
}

void steps_absorb(step_list *steps, cursor records)
{
    if (records.left == 0)
        return;
    if (step_to_redo(steps) && !prepend_inverse(steps, step_to_redo(steps), records))
        drop_undone(steps);
    if (steps->done && !append(steps, steps->done, records))
        while (steps->done)
            steps_drop_oldest(steps, SHEAF_HORIZON_BOUND);
}

void steps_go_back(step_list *steps)
{
    steps->position = steps->done->before;
    steps->done = steps->done->earlier;
    steps->done_count--;
}

void steps_go_forward(step_list *steps)
{
    steps->done = step_to_redo(steps);
    steps->position = steps->done->after;
    steps->done_count++;
}
