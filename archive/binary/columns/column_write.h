/* Writing the columns of columns.h. */
#ifndef ARCHIVE_BINARY_COLUMNS_COLUMN_WRITE_H
#define ARCHIVE_BINARY_COLUMNS_COLUMN_WRITE_H

#include "archive/binary/columns/columns.h"
#include "archive/binary/frames/frame_write.h"
#include "object/save_set.h"

/* One thread's. */
typedef struct column_writer {
    frame_writer frames; /* has the error, if there is one */
    const save_set *saved;
    uint64_t nominal_size; /* of the strings and lists so far */
    column_space *space;
    int64_t integers[RUN_LENGTH];
    const char *texts[RUN_LENGTH];
} column_writer;

/* False when memory runs out, and then it is not to be freed. */
bool column_writer_start(column_writer *writer, const save_set *saved, chunk_queue *chunks, packing_effort effort);
void column_writer_free(column_writer *writer);

void columns_write(column_writer *writer, const struct_batch *batch);

#endif
