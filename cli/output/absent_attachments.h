/* Attachments whose files a document's container lacks. The objects can still be read, under SHEAF_OPEN_PARTIAL. */
#ifndef CLI_OUTPUT_ABSENT_ATTACHMENTS_H
#define CLI_OUTPUT_ABSENT_ATTACHMENTS_H

#include <sheaf/sheaf.h>

typedef struct attachment_list {
    void **attachments; /* lasts until the command ends */
    size_t count;
} attachment_list;

/* Finds them, and warns of each. */
attachment_list warn_of_absent_attachments(const sheaf_doc *doc, const char *path);

#endif
