/* A zip's directory, on minizip. */
#ifndef ARCHIVE_ZIP_ZIP_READ_H
#define ARCHIVE_ZIP_ZIP_READ_H

#include "archive/zip/zip_format.h"
#include "base/arena.h"
#include "base/blob.h"

typedef struct zip_reader zip_reader;

/* `subject` is what messages call the zip. It and `archive` must outlive the reader. */
zip_reader *zip_reader_open(const sheaf_allocator *allocator, shared_blob *archive, const char *subject,
                            sheaf_error **error);
uint64_t zip_reader_count(const zip_reader *reader);

/* Call it at most zip_reader_count times. The name and the blocks go into `arena`. The offset and the sizes are as the
 * directory has them, even if they are impossible: see zip_entry_within. */
bool zip_reader_next(zip_reader *reader, memory_arena *arena, zip_entry_info *info, sheaf_error **error);
void zip_reader_close(zip_reader *reader);

#endif
