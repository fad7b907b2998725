/* The states that some objects have had in a history's steps, as saved values. See history_refresh.h. */
#ifndef OBJECT_HISTORY_PAST_VALUES_H
#define OBJECT_HISTORY_PAST_VALUES_H

#include "object/edit/state.h"
#include "object/history/history_state.h"

/* What one step does to one object. Both numbers are an index in the entries plus one, or 0 for the object as it is. */
typedef struct past_change {
    const history_step *step;
    bool is_done;
    size_t nearer, farther; /* from now */
} past_change;

/* Start with its history. */
typedef struct past_values {
    sheaf_history *history;
    hash_map layouts;            /* whose objects it is for, by their addresses */
    VECTOR(past_change) changes; /* from the last done step backwards, then from the first undone one forwards */
    size_t written;              /* of those, by past_values_write */
    sheaf_state *state;
    size_t done_count, undone_count; /* with a state, the steps that the history's bound on memory had room for */
} past_values;

static inline bool past_values_cover(const past_values *past, const object_layout *layout)
{
    return hash_map_get(&past->layouts, (uintptr_t)layout) != NULL;
}

/* Makes them anew, for the layouts that it has now. False when memory runs out. */
bool past_values_make(past_values *past);

/* Leaves it empty. */
void past_values_free(past_values *past);

/* Drops the steps that it had no room for. */
void past_values_drop_steps_beyond(const past_values *past);

/* Adds a step's records. Call it for each step, in the order of `changes`. */
void past_values_write(past_values *past, const history_step *step, buffer *records);

#endif
