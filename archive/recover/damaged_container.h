/* Opens a container that may be damaged, so that it has only entries that are sound. */
#ifndef ARCHIVE_RECOVER_DAMAGED_CONTAINER_H
#define ARCHIVE_RECOVER_DAMAGED_CONTAINER_H

#include "archive/container/container_read.h"
#include "archive/recover/binary_salvage.h"
#include "archive/recover/zip_survey.h"

typedef struct damaged_container {
    container *source;
    zip_survey survey;     /* without a `file`, unless it is a zip that is not whole */
    objects_place objects; /* of the binary form; one reference */
    sheaf_error *refusal;  /* why a file does not open as a container, or NULL */
    shared_blob *text;     /* of the text form; likewise */
} damaged_container;

/* `found` is zeroed before, and to be closed afterwards either way. */
bool damaged_container_open(doc_recovery *recovery, const sheaf_open_options *options, damaged_container *found,
                            sheaf_error **error);
void damaged_container_close(damaged_container *found);

#endif
