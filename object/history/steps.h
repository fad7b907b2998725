/* The steps of a history, from the oldest to the newest. Each leads exactly from the state that the one before it left.
 */
#ifndef OBJECT_HISTORY_STEPS_H
#define OBJECT_HISTORY_STEPS_H

#include "base/varint.h"

#include <sheaf/history.h>

typedef struct history_step {
    struct history_step *earlier, *later;
    uint64_t before, after; /* positions */
    buffer records;         /* in memory terms */
    size_t compact_size;    /* of those, when they were last compacted */
    char label[];
} history_step;

typedef struct step_list {
    const sheaf_allocator *allocator;
    history_step *oldest, *newest;
    history_step *done; /* the next to undo, or NULL */
    size_t count, done_count, memory;
    size_t most_steps, most_memory;
    uint64_t position, last_position;
    sheaf_horizon horizon;
} step_list;

static inline history_step *step_to_redo(const step_list *steps)
{
    return steps->done ? steps->done->later : steps->oldest;
}

/* These two drop the steps to redo. When memory runs out they give false, and change nothing. */
bool steps_add(step_list *steps, const char *label, cursor records);
bool steps_add_to_last(step_list *steps, cursor records);

/* The document has changed by these records, and that is no step. They join the two on either side. */
void steps_absorb(step_list *steps, cursor records);

void steps_go_back(step_list *steps);
void steps_go_forward(step_list *steps);

/* Takes over `records`. */
void steps_replace_records(step_list *steps, history_step *step, buffer records);

void steps_drop_oldest(step_list *steps, sheaf_horizon why); /* one that is done */
void steps_drop_newest(step_list *steps);                    /* one that is not */
void steps_keep_within_bounds(step_list *steps);
void steps_clear(step_list *steps, sheaf_horizon why);

/* Gives the document a position that it has never had. */
void steps_take_new_position(step_list *steps);

#endif
