/* Writing a zip, on minizip. */
#ifndef ARCHIVE_ZIP_ZIP_WRITE_H
#define ARCHIVE_ZIP_ZIP_WRITE_H

#include "archive/container/file_output.h"

typedef struct zip_writer zip_writer;

zip_writer *zip_writer_new(file_output *out, sheaf_error **error);

/* Starts an entry, which lasts until the next call, and so must `name`. Only a large one is deflated. */
sink *zip_writer_start(zip_writer *writer, const char *name, bool may_deflate, sheaf_error **error);

/* A whole entry. `content` is NULL for a folder. */
bool zip_writer_add(zip_writer *writer, const char *name, mode_t mode, shared_blob *content,
                    const progress_reporter *reporter, sheaf_error **error);

bool zip_writer_finish(zip_writer *writer, sheaf_error **error);
void zip_writer_free(zip_writer *writer);

#endif
