/* A batch of objects as columns: each field's values for all of them, then the next field's.
 *
 *   bool, integer    a run of integers (frame_write.c)
 *   float, double    their bytes
 *   reference        a run of integers: the target's index plus one, or 0
 *   string           a run of integers: the length plus one, or 0 for NULL; then the bytes of each
 *   C array          the bytes of each
 *   list             a run of integers: the counts; then the bytes of the numbers, or else all the items together,
 *                    RUN at a time, as a column (structs as a batch) */
#ifndef ARCHIVE_BINARY_COLUMNS_H
#define ARCHIVE_BINARY_COLUMNS_H

#include "archive/binary/frames.h"
#include "archive/binary/placement.h"
#include "object/save_set.h"

typedef struct column_writer {
    frame_writer frames;
    const save_set *saved;
    uint64_t weight; /* of the strings and lists so far */
    column_space *space;
    int64_t integers[RUN];
} column_writer;

void columns_write(column_writer *writer, const rows *batch);

typedef struct column_reader {
    frame_reader frames;
    doc_heap *memory;
    const placement *places;
    _Atomic uint64_t *weight_left;
    span room;
    column_space *space;
    const sheaf_field **approved; /* for each shape, the field that it was last found fit for */
    uint64_t integers[RUN];
} column_reader;

bool columns_read(column_reader *reader, const rows *batch);

#endif
