/* Going through the entries that other tools put into a document's container, and choosing those that a save writes. */
#ifndef ARCHIVE_CARRIED_CARRIED_WALK_H
#define ARCHIVE_CARRIED_CARRIED_WALK_H

#include "archive/container/disk_state.h"
#include "catalog/findings.h"

typedef enum carried_care {
    CARRIED_TRUSTED, /* whoever is told of an entry finds out if it cannot be read */
    CARRIED_CHECKED, /* each is read first: one that is damaged is passed on as it is, and an unreadable one not at all
                      */
    CARRIED_REQUIRED /* the same, but an unreadable one is an error, since the save would replace its bytes */
} carried_care;

typedef struct carried_walk {
    disk_state *disk;
    const char *destination; /* the absolute path that is being saved, or NULL */
    bool is_copy;            /* so it leaves out version control, and the folder that it lies in */
    carried_care care;
    sheaf_findings *findings; /* hear of all that is damaged or left out */
    sheaf_runtime *runtime;   /* for reading the own path, when the bytes of an entry have gone; may be NULL */

    /* Results: */
    bool has_read_folder;
    mode_t most_rights;   /* that a file may have which holds all that was read from it */
    carried_set *visited; /* all that was passed on, if it has; a reference for the caller */
} carried_walk;

/* Each folder comes before what it holds. Those in a folder that is itself the destination are not visited. */
bool carried_walk_run(carried_walk *walk, entry_fn *visit, void *context, sheaf_error **error);

#endif
