/* Writing a save set as the entries of a container. */
#ifndef ARCHIVE_SAVE_ENTRIES_H
#define ARCHIVE_SAVE_ENTRIES_H

#include "archive/attached/attachment_review.h"
#include "archive/doc_file.h"
#include "archive/saving/container_write.h"
#include "object/save_set.h"

typedef struct save_content {
    save_set saved;
    attachment_list attachments; /* those among its objects, reviewed */
    const doc_file *file;
    unsigned flags;  /* SHEAF_SAVE_ */
    bool any_thread; /* a thread other than the caller's may write */
} save_content;

/* All but the carried entries beside them. `reporter` is told from 0 to 1. */
bool save_entries(const save_content *content, container_writer *writer, progress_reporter reporter,
                  sheaf_error **error);

#endif
