/* The part of a merge that concerns no object: the preview, other tools' entries, and what is known of the files. */
#ifndef ARCHIVE_MERGE_FILE_MERGE_H
#define ARCHIVE_MERGE_FILE_MERGE_H

#include "archive/doc_file.h"
#include "object/merge.h"

typedef struct file_merger {
    const doc_file *files[MERGE_SIDES]; /* an empty one for a document that has none */
    merge_side winner;
    doc_file *result;
    sheaf_conflicts *conflicts;
    sheaf_findings *findings; /* for what is lost, and is no conflict */
} file_merger;

bool previews_merge(const file_merger *merger, sheaf_error **error);

/* Gives the result its disk state. */
bool carried_entries_merge(const file_merger *merger, sheaf_error **error);

#endif
