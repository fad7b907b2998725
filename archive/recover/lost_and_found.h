/* Makes a document sound from which objects are missing. */
#ifndef ARCHIVE_RECOVER_LOST_AND_FOUND_H
#define ARCHIVE_RECOVER_LOST_AND_FOUND_H

#include "archive/recover/recovery.h"

/* Makes each LOST_OBJECT NULL, and lists it. Puts the objects that nothing reaches into the document's lost and found,
 * which also takes the place of a lost root. */
bool mend_references(doc_recovery *recovery, sheaf_error **error);

#endif
