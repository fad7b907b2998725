/* Attachments whose files a package lacks. Its objects can still be read, under SHEAF_OPEN_PARTIAL. */
#ifndef CLI_OUTPUT_LOST_H
#define CLI_OUTPUT_LOST_H

#include <sheaf/sheaf.h>

typedef struct losses {
    void **attachments; /* lasts until the command ends */
    size_t count;
} losses;

/* Finds them, and warns of each. */
losses warn_of_losses(const sheaf_doc *doc, const char *path);

#endif
