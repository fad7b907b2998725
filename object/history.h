/* What the floor above does with a history: it starts one, tells it of saves, and has its steps recorded. */
#ifndef OBJECT_HISTORY_H
#define OBJECT_HISTORY_H

#include "base/cursor.h"
#include "object/change_set.h"

#include <sheaf/history.h>

sheaf_history *history_start(sheaf_doc *doc, const sheaf_history_options *options, sheaf_error **error);
void history_free(sheaf_history *history); /* takes NULL */

sheaf_doc *history_doc(const sheaf_history *history);

/* Each state that a step leads to has a number of its own, to which undo and redo come back. The first is 1. */
uint64_t history_position(const sheaf_history *history);

/* Keeps a group from adding to the last step, so that undo can come back to this position. */
void history_close_step(sheaf_history *history);

/* Whether a hook or an observer is running, so that nothing can be committed. */
bool history_is_busy(const sheaf_history *history);

/* Whether a commit would make a step. If that cannot be found out, it would. */
bool history_has_edits(sheaf_history *history);

/* A commit with no label that goes past refusals and flaws, and fails only for lack of memory. `runs_hooks` is false
 * where a save has just run them. */
bool history_commit_edits(sheaf_history *history, bool runs_hooks, sheaf_error **error);

/* ---- Recording. A recorder gets each commit, undo and redo as a change set that needs no module. ---- */

typedef struct recorded_step {
    const sheaf_changes *changes; /* its shapes only ever grow; NULL if it could not be made, and then */
    const sheaf_error *failure;
    bool has_everything; /* it applies to an empty document; otherwise to what the steps before it have made */
    uint64_t position;   /* that it leads to */
    const char *label;
    cursor guards; /* for replay_step */
} recorded_step;

typedef enum recording_wish {
    RECORD_NOTHING,
    RECORD_CHANGES, /* where there is something to build on */
    RECORD_EVERYTHING
} recording_wish;

typedef struct history_recorder {
    recording_wish (*wish)(void *context);                    /* asked before each step */
    bool (*record)(void *context, const recorded_step *step); /* after false, the next has everything */
    void (*release)(void *context);                           /* when the document closes */
    void *context;
} history_recorder;

/* At most once. The first step has everything, unless history_note_stored comes before it. */
void history_set_recorder(sheaf_history *history, history_recorder recorder);

/* Says that a file holds just these objects, as they were at the last commit. The next step builds on that. */
void history_note_stored(sheaf_history *history, void *const *objects, size_t count);

void history_record_everything_next(sheaf_history *history);

/* Has the last commit's state recorded at once, as a step that has everything. */
void history_record_everything(sheaf_history *history);

#endif
