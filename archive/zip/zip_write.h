/* Writing a zip, from its first byte to its last. */
#ifndef ARCHIVE_ZIP_ZIP_WRITE_H
#define ARCHIVE_ZIP_ZIP_WRITE_H

#include "archive/container/file_output.h"
#include "archive/zip/zip_format.h"

typedef struct zip_writer zip_writer;

zip_writer *zip_writer_new(file_output *out, sheaf_error **error);

/* False if a reader would split it at a backslash. */
bool zip_can_have_name(const char *name);

/* Starts an entry, which lasts until the next call. Only one of 16 KiB or more is deflated. */
sink *zip_writer_start(zip_writer *writer, const char *name, bool may_deflate, sheaf_error **error);

/* For an entry that has just been started, and has checksums of its own: gives where the caller is to store its CRC-32
 * before it ends. The writer then does not read the bytes, and gives them no checksums of blocks. */
uint32_t *zip_writer_leave_crc(zip_writer *writer);

/* A whole entry. `content` is NULL for a folder, and is read once. */
bool zip_writer_add(zip_writer *writer, const char *name, mode_t mode, shared_blob *content,
                    const progress_reporter *reporter, sheaf_error **error);

bool zip_writer_finish(zip_writer *writer, sheaf_error **error);

/* After zip_writer_finish: every entry, in order and as zip_reader_next will give it. They last as the writer does. */
const zip_entry_info *zip_writer_entries(const zip_writer *writer, size_t *count);

void zip_writer_free(zip_writer *writer);

#endif
