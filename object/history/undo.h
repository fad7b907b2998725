/* Writing a step's records back. */
#ifndef OBJECT_HISTORY_UNDO_H
#define OBJECT_HISTORY_UNDO_H

#include "object/changes/field_splice.h"

#include <sheaf/history.h>

/* One for records in memory terms. Free its log. */
field_splicer step_splicer(sheaf_history *history);

#endif
