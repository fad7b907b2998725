/* What the readers share with recovery. */
#ifndef ARCHIVE_DAMAGE_H
#define ARCHIVE_DAMAGE_H

#include "base/blob.h"

#include <stdint.h>

/* Ends a message about damage, where recovery may help. */
#define RECOVER_ADVICE "`sheaf recover` gets back what is intact"

/* Hands `cause` over, with that advice if it tells of damage. */
bool fail_advising_recovery(sheaf_error **error, sheaf_error *cause);

/* The same for a file that does not open as a container. If a look at its two ends shows what it is, the error says
 * that instead. `subject` is what messages call it. */
bool fail_telling_kind(shared_blob *file, const char *subject, bool starts_as_zip, sheaf_error *cause,
                       sheaf_error **error);

/* Whether it seems to have been copied as text, which has put a return before each line feed. */
bool zip_has_converted_line_ends(shared_blob *file, bool *is_converted, sheaf_error **error);

/* Stands in a reference to a lost object, until recovery has listed it and made it NULL. No object lies there. */
#define LOST_OBJECT ((void *)(uintptr_t)1)

#endif
