/* A batch of objects as columns: each field's values for all of them, then the next field's.
 *
 *   bool, integer    a run of integers (frame_write.c)
 *   float, double    their bytes
 *   reference        a run of integers: the target's index plus one, or 0
 *   string           a run of integers: the length plus one, 0 for NULL, or -n for the same as the nth; then the
 *                    bytes of each that has a length
 *   C array          the bytes of the numbers, or else all the items together, as for a list
 *   list             a run of integers: the counts; then the bytes of the numbers, or else all the items together,
 *                    RUN_LENGTH at a time, as a column (structs as a batch) */
#ifndef ARCHIVE_BINARY_COLUMNS_COLUMNS_H
#define ARCHIVE_BINARY_COLUMNS_COLUMNS_H

#include "archive/binary/binary_format.h"
#include "object/field_values.h"

/* Up to RUN_LENGTH structs: objects, or the items of lists or C arrays. */
typedef struct struct_batch {
    char *const *bases;
    size_t count;
    const sheaf_shape *shape;
    const sheaf_shape *const *shapes; /* of each, where they differ in their offsets; otherwise NULL */
} struct_batch;

/* Up to RUN_LENGTH members or items of one field, each `offset` after its base. */
typedef struct field_column {
    const sheaf_field *field;
    char *const *bases;
    size_t offset, count;
    const sheaf_shape *const *shapes; /* where the items are structs, as for a struct_batch */
} field_column;

static inline void *column_cell(const field_column *column, size_t index)
{
    return column->bases[index] + column->offset;
}

/* Room for the addresses that one depth of nesting needs. */
typedef struct column_space {
    char *members[RUN_LENGTH], *items[RUN_LENGTH + ITEMS_AT_ONCE];
    const sheaf_shape *shapes[RUN_LENGTH];
    struct column_space *deeper;
} column_space;

/* Makes `*space` if it is NULL, and gives it. NULL when memory runs out. */
column_space *column_space_get(const sheaf_allocator *allocator, column_space **space);

/* With all that are deeper. */
void column_space_free(const sheaf_allocator *allocator, column_space *space);

field_column batch_column(const struct_batch *batch, size_t field_index, column_space *space);

/* Goes through the items of a column of lists or C arrays. Start it with its first three members. */
typedef struct item_walk {
    const struct_batch *batch;
    size_t field_index;
    field_column lists;
    size_t next_list, next_item;
} item_walk;

/* Stores the next RUN_LENGTH items, or those that are left. False if there are none. */
bool item_walk_next(item_walk *walk, column_space *space, field_column *items);

#endif
