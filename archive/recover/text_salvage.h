/* Reads a text past its mistakes: to recover it, or to tell of them all. */
#ifndef ARCHIVE_RECOVER_TEXT_SALVAGE_H
#define ARCHIVE_RECOVER_TEXT_SALVAGE_H

#include "archive/carried/carried_set.h"
#include "archive/recover/recovery.h"

/* References to lost objects are LOST_OBJECT. `*embedded` takes the carried entries that the text has. */
bool salvage_text(doc_recovery *recovery, shared_blob *text, carried_set **embedded, sheaf_error **error);

/* Hands over `cause`, at which reading the text stopped; or a fuller error, if it has more mistakes or is cut short. */
bool fail_with_all_mistakes(sheaf_runtime *runtime, shared_blob *text, sheaf_error *cause, sheaf_error **error);

#endif
