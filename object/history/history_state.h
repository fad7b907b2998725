/* The inside of a history.
 *
 * A *pass* (pass.h) compares the objects with their checkpoint (checkpoint.h), writes records of what differs, and
 * brings the checkpoint up to date. A commit makes a step (steps.h) of those records. An undo writes a step's records
 * into the objects, and then makes passes of its own. So a recorder (recording.h) and the observers hear of everything
 * from passes alone. */
#ifndef OBJECT_HISTORY_HISTORY_STATE_H
#define OBJECT_HISTORY_HISTORY_STATE_H

#include "object/document/doc.h"
#include "object/history/checkpoint.h"
#include "object/history/recording.h"
#include "object/history/steps.h"

typedef struct history_observer {
    sheaf_observer_fn *tell; /* NULL once it is removed */
    void *context;
} history_observer;

typedef VECTOR(sheaf_changed_field) changed_fields;

struct sheaf_history {
    sheaf_doc *doc;
    step_list steps;
    void *roots[ROOTS]; /* their checkpoint */
    field_differ differ;
    hash_map own_arrays; /* see field_splice.h */
    step_recording recording;
    VECTOR(history_observer) observers;

    unsigned group_depth;
    bool is_step_open;    /* the last step was made in the group that is still open */
    bool is_step_partial; /* it was made by a commit that failed, and the next that succeeds completes it */

    /* Memory ran out in the middle of something. */
    bool needs_full_pass; /* the checkpoint may refer to objects that have none */
    bool needs_renewal;   /* it may refer to objects that have moved */
};

static inline void **doc_root_place(sheaf_doc *doc, uint64_t which)
{
    return which == FIRST_ROOT ? &doc->root : &doc->lost_and_found;
}

/* history_commit_edits before the objects are written to or moved, with the edits that observers make in answer. It
 * closes the step. `flawed` is empty, and gets the fields that could not be committed. */
bool history_commit_before_moving(sheaf_history *history, changed_fields *flawed, sheaf_error **error);

/* Unless the event has nothing to tell. */
void observers_tell(sheaf_history *history, sheaf_event event, const changed_fields *changed);

#endif
