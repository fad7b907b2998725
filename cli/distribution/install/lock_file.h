/* Lock files: the versions and checksums of all that an installation uses, from which another gets the same bytes.
 * docs/distributing.md has the format. A call that fails has complained. */
#ifndef CLI_DISTRIBUTION_INSTALL_LOCK_FILE_H
#define CLI_DISTRIBUTION_INSTALL_LOCK_FILE_H

#include "cli/distribution/install/install_selection.h"

/* Selects all that the file lists, and withdraws every other offer. */
bool select_locked(install_selection *selection, const char *path);

/* A lock file that is written, and does not have its name yet. */
typedef struct lock_draft {
    const char *path;
    const char *folder; /* a hidden one beside `path`; NULL until it is made */
} lock_draft;

/* Only another lock file is replaced. Call lock_draft_end whatever it returns. */
bool lock_draft_write(lock_draft *draft, install_selection *selection);
bool lock_draft_commit(const lock_draft *draft);
void lock_draft_end(const lock_draft *draft);

#endif
