/* One recovery, as the files of this room share it. They work in this order:
 *
 *   damaged_container.c   finds the files that are sound; in a broken zip, by zip_survey.c
 *   binary_salvage.c      reads the parts of objects.bin that part_search.c finds,
 *   text_salvage.c        or the pieces that text_pieces.c cuts a text into
 *   lost_and_found.c      clears the references to what is lost, and keeps what nothing holds any more
 *   recovery.c            verifies the attachments, and puts it all together */
#ifndef ARCHIVE_RECOVER_RECOVERY_H
#define ARCHIVE_RECOVER_RECOVERY_H

#include "base/progress.h"
#include "catalog/findings.h"
#include "object/fill.h"

#include <sheaf/archive.h>

typedef struct doc_recovery {
    sheaf_runtime *runtime;
    const sheaf_allocator *allocator;
    const sheaf_limits *limits;
    const progress_reporter *reporter;
    sheaf_doc *doc;          /* of bare placeholders */
    sheaf_findings findings; /* none if the document is sound */
} doc_recovery;

/* Reads what can be trusted into a new `doc`. It and `findings` are the caller's afterwards, also after a failure. */
bool recover_document(doc_recovery *recovery, const sheaf_open_options *options, sheaf_error **error);

/* Makes `doc` an empty document, in place of what an earlier attempt has left. */
bool recovery_start_over(doc_recovery *recovery, sheaf_error **error);

/* Whether it tells of bytes that are not as they should be. */
bool is_damage(const sheaf_error *error);

/* Takes `cause`. True if it is that, or NULL. Otherwise it is the error. */
bool get_past_damage(sheaf_error *cause, sheaf_error **error);

#define NOTE_LOSS(recovery, ...) findings_add_in_document(&(recovery)->findings, SHEAF_FINDING_LOST, __VA_ARGS__)

/* For damage that costs nothing. */
#define NOTE_DAMAGE(recovery, subject, ...) \
    findings_add_in_document(&(recovery)->findings, SHEAF_FINDING_CAUTION, subject, 0, __VA_ARGS__)

#endif
