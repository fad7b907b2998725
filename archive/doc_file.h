/* What the archive keeps with a document, or with a snapshot of one. */
#ifndef ARCHIVE_DOC_FILE_H
#define ARCHIVE_DOC_FILE_H

#include "archive/container/disk_state.h"
#include "archive/preview/preview.h"
#include "archive/text/original_order.h"
#include "catalog/findings.h"

typedef struct doc_file {
    sheaf_allocator allocator;
    disk_state *disk;         /* NULL until the document has been read, or is first saved */
    original_order *original; /* NULL unless it was opened from text */
    sheaf_preview preview;
    sheaf_findings save_findings; /* of the last save */
    unsigned saves_running;       /* a callback may start another */
    bool has_lost_attachment;     /* since it was saved, as the opening found */
    struct linked_docs *linked;   /* that its links have opened, or among which it is; or NULL */
} doc_file;

/* Made on first need, and freed when the document closes. */
doc_file *doc_file_of(sheaf_doc *doc, sheaf_error **error);

/* The same, with a `disk` that is not NULL. */
doc_file *doc_file_for_saving(sheaf_doc *doc, sheaf_error **error);

/* NULL if it has none. */
const char *doc_own_path(const sheaf_doc *doc);

/* Of the file at the own path, as it was last read or written. False if there is no sound one. */
bool doc_own_fingerprint(const sheaf_doc *doc, uint64_t *fingerprint);

/* Makes a zeroed `file` like `other`, but for its findings and its linked documents. */
bool doc_file_copy(doc_file *file, const doc_file *other, sheaf_error **error);

/* Frees what it holds. */
void doc_file_clear(doc_file *file);

#endif
