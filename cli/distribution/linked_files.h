/* Copying documents with what they link to, so that the links hold among the copies. */
#ifndef CLI_DISTRIBUTION_LINKED_FILES_H
#define CLI_DISTRIBUTION_LINKED_FILES_H

#include "cli/distribution/staging.h"
#include "cli/output/json.h"

/* Paths here are absolute, and that of the root is "". */
typedef struct linked_file {
    const char *source; /* without symbolic links */
    const char *place;  /* where links look for it, by their spelling */
    const char *target; /* the path of its copy, once that is staged */
} linked_file;

typedef struct linked_files {
    linked_file *files;
    size_t count;
    linked_file *claims; /* one for each link, also if its file is left out */
    size_t claim_count;
    json_t *places;  /* the sources by their places; NULL until there is one */
    const char *top; /* the folder that holds all the places, and all that the links pass through */
} linked_files;

/* Where a link leads from the place of its document. NULL if no copy could keep it, since it is absolute, climbs past
 * the root or has ".." after a name. */
const char *linked_files_place(linked_files *set, const char *document_place, const char *link_path);

/* Notes where a link will look among the copies. Nothing is staged if it would find another file there than now. */
void linked_files_claim(linked_files *set, const char *document_place, const sheaf_need *link);

/* Gives NULL, or why it cannot be copied. A place that it has already stays as it is. */
const char *linked_files_add(linked_files *set, const char *source, const char *place);

/* Plans the copies, which go into a folder in which no search for modules looks. False after a complaint. */
bool linked_files_stage(linked_files *set, staging_area *area);

void linked_files_free(linked_files *set);

#endif
