/* Zip files, on minizip. This layer knows nothing of what the entries mean. */
#ifndef ARCHIVE_ZIP_ZIP_H
#define ARCHIVE_ZIP_ZIP_H

#include "archive/container/container_output.h"
#include "base/arena.h"

enum {
    ZIP_STORED = 0,
    ZIP_DEFLATED = 8,
    ZIP_LOCAL_HEADER_SIZE = 30,
    ZIP_DIRECTORY_HEADER_SIZE = 46,
    ZIP_UNIX = 3
};

/* ---- Reading. `title` names the file in messages. ---- */

/* What the zip's directory says of an entry. */
typedef struct zip_record {
    const char *name; /* as it is spelt there */
    mode_t mode;
    unsigned method;
    uint32_t crc;
    uint64_t offset, stored_size, size;
} zip_record;

typedef struct zip_reader zip_reader;

/* `archive` and `title` must outlive the reader. */
zip_reader *zip_reader_open(const sheaf_allocator *allocator, blob *archive, const char *title, sheaf_error **error);
uint64_t zip_reader_count(const zip_reader *reader);
bool zip_reader_next(zip_reader *reader, memory_arena *arena, zip_record *record, sheaf_error **error);
void zip_reader_close(zip_reader *reader);

/* An entry's content. With `detach` it keeps a copy of its bytes in place of a reference to `archive`. */
blob *zip_entry_open(blob *archive, const zip_record *record, bool detach, const char *title, sheaf_error **error);

/* ---- Writing ---- */

typedef struct zip_writer zip_writer;

zip_writer *zip_writer_new(output *out, sheaf_error **error);

/* Starts an entry, which lasts until the next call, and so must `name`. One to `squeeze` is deflated if large. */
sink *zip_writer_start(zip_writer *writer, const char *name, bool squeeze, sheaf_error **error);

/* A whole entry. `content` is NULL for a folder. */
bool zip_writer_add(zip_writer *writer, const char *name, mode_t mode, blob *content, const progress_meter *meter,
                    sheaf_error **error);

bool zip_writer_finish(zip_writer *writer, sheaf_error **error);
void zip_writer_free(zip_writer *writer);

#endif
