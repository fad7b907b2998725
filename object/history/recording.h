/* Putting what passes find into stored terms, for a recorder. See object/history.h.
 *
 * A recorder has only some of the objects: those of its file, and those that earlier steps gave it whole. These are
 * CHECKPOINT_RECORDED, and refer to no others. Changes to any other are passed over. Once a recorded object refers to
 * it, it is CHECKPOINT_QUEUED, and is given whole at the end of the pass.
 *
 * Nothing here fails. If memory runs out, the recorder is told so, and its next step has everything. */
#ifndef OBJECT_HISTORY_RECORDING_H
#define OBJECT_HISTORY_RECORDING_H

#include "object/changes/field_diff.h"
#include "object/history.h"
#include "object/stored/stored_view.h"

typedef struct step_recording {
    sheaf_history *history;
    history_recorder recorder; /* zeroed if there is none */
    recording_wish wish;       /* for the step that is being made */
    bool needs_everything;
    size_t spare_choices;   /* a new one changes the shapes of objects that no pass sees change */
    uint64_t default_edits; /* see hash_default_edits */

    sheaf_changes changes;
    size_t waiting_size;    /* of its records that came before this step, and wait to go with one */
    hash_map shape_numbers; /* by the address of a layout's shape, or of a variant's */
    bool builds_on_file;
    buffer guards;    /* of the step: see list_guard.h */
    hash_map guarded; /* the lists that have had theirs */
    field_differ differ;
    const field_type *fitting_type; /* the last that was found to take objects of this class */
    const sheaf_class *fitting_class;
    view_set views;
    object_vector queue;
    sheaf_error *failure;
} step_recording;

void recording_init(step_recording *recording, sheaf_history *history);
void recording_release(step_recording *recording);

/* A step has any number of passes. */
void recording_begin(step_recording *recording);
void recording_begin_pass(step_recording *recording);

/* Before these fields of the object's checkpoint are brought up to date. */
void recording_add_object(step_recording *recording, void *object, const uint32_t *field_indices, size_t count);
void recording_add_root(step_recording *recording, uint64_t which, void *before, void *after);

void recording_end_pass(step_recording *recording);

/* Gives the recorder the step, if it has anything in it or `has_new_position`. */
void recording_end(step_recording *recording, const char *label, bool has_new_position);

/* For when the checkpoint has changed unseen. */
void recording_abandon(step_recording *recording);

void recording_forget_layouts(step_recording *recording);

#endif
