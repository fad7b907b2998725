/* Taking a history through a refresh, in which objects get other layouts.
 *
 * Mostly a field keeps its type, and the records of it only get its new index. But where a struct's members or a
 * choice's names change, the bytes of a record no longer fit; and the hidden fields of a placeholder or of an older
 * module's object mean something only in their layout. So each state that such an object has had becomes an undo
 * state's saved values, which the refresh moves like any other, and the records are made again from those. */
#ifndef OBJECT_HISTORY_HISTORY_REFRESH_H
#define OBJECT_HISTORY_HISTORY_REFRESH_H

#include "object/history/layout_change.h"
#include "object/history/past_values.h"

typedef struct edited_list {
    uint64_t id, hash;
    uint32_t field;
} edited_list;

typedef struct history_refresh {
    sheaf_history *history;
    past_values past;
    hash_map old_layouts;      /* of the objects that have records, by their ids */
    VECTOR(edited_list) lists; /* their fields that have splices, which a hook must not change */

    memory_arena arena;
    hash_map matches;
    hash_map ending_layouts; /* undo ends if an object of theirs moves; by their addresses */
    bool has_moved, has_retyped;
    bool has_unfit_past; /* the objects could move only without it */
} history_refresh;

/* Commits first. After a success, call history_refresh_end. */
bool history_refresh_begin(history_refresh *refresh, sheaf_history *history, sheaf_error **error);

/* A binding_fn. */
bool history_refresh_prepare(history_refresh *refresh, const view_set *views, const class_binding *bound,
                             bool *has_new_states);

/* If the refresh failed, the past may be why. This lets go of it, and gives whether there was any. */
bool history_refresh_give_up_past(history_refresh *refresh);

void history_refresh_note_move(history_refresh *refresh, const void *old_object);

typedef enum refresh_outcome {
    REFRESH_FAILED,
    REFRESH_DONE,
    REFRESH_MIGRATED
} refresh_outcome;

/* While the old layouts are still there. It releases what the document no longer uses, and tells the observers. */
void history_refresh_end(history_refresh *refresh, refresh_outcome outcome);

#endif
