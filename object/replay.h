/* Applying what a recorder was given (history.h) to a document of bare placeholders. */
#ifndef OBJECT_REPLAY_H
#define OBJECT_REPLAY_H

#include "base/cursor.h"
#include "object/change_apply.h"

typedef struct step_replay step_replay;

/* `options` has a `pass_over`. Unless it trusts the history, a field or an object that one change does not fit gets
 * none of the later ones either: their old values would match only by chance. */
step_replay *replay_new(sheaf_doc *doc, const apply_options *options, sheaf_error **error);

bool replay_step(step_replay *replay, const sheaf_changes *changes, cursor guards, sheaf_error **error);

/* As applier_finish. */
bool replay_finish(step_replay *replay, sheaf_error **error);

#endif
