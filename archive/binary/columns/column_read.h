/* Reading the columns of columns.h. */
#ifndef ARCHIVE_BINARY_COLUMNS_COLUMN_READ_H
#define ARCHIVE_BINARY_COLUMNS_COLUMN_READ_H

#include "archive/binary/columns/columns.h"
#include "archive/binary/columns/string_pool.h"
#include "archive/binary/frames/frame_read.h"
#include "archive/binary/placement.h"
#include "object/bulk_fill.h"

/* One thread's. */
typedef struct column_reader {
    frame_reader frames; /* has the error, if there is one */
    const object_placement *placement;
    _Atomic uint64_t *nominal_size_left; /* what the trailer still allows for strings and lists, on all threads */
    bytes_cursor bytes;
    string_pool strings;
    column_space *space;
    const sheaf_field **accepted_by; /* for each shape, the field that it was last found a fit target of */
    uint64_t integers[RUN_LENGTH];
} column_reader;

/* Fills the fields of zeroed structs. */
bool columns_read(column_reader *reader, const struct_batch *batch);

#endif
