/* Reads what can be trusted of an objects.bin. */
#ifndef ARCHIVE_RECOVER_BINARY_SALVAGE_H
#define ARCHIVE_RECOVER_BINARY_SALVAGE_H

#include "archive/recover/recovery.h"
#include "base/blob.h"

/* Where it is to be looked for. */
typedef struct objects_place {
    shared_blob *bytes;    /* the file, or the zip that it lies in; NULL if there is none */
    uint64_t start, end;   /* its likeliest place in them */
    bool is_start_certain; /* or else only a record that may be an attached zip's tells it, or nothing does */
} objects_place;

/* `manifest_xml` is NULL if that is missing or known to be damaged. References to lost objects are LOST_OBJECT. */
bool salvage_binary(doc_recovery *recovery, const objects_place *place, shared_blob *manifest_xml, sheaf_error **error);

#endif
