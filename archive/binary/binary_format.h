/* What the writer and the reader of objects.bin agree on. */
#ifndef ARCHIVE_BINARY_BINARY_FORMAT_H
#define ARCHIVE_BINARY_BINARY_FORMAT_H

#include "catalog/shape.h"

#define BINARY_MAGIC "SheafObj"

enum {
    MAGIC_SIZE = sizeof BINARY_MAGIC - 1,
    RUN = 2048, /* objects in a batch, and values that are coded together; a batch stays in the second-level cache */
    ITEMS_AT_ONCE = 4,
    WORTH_A_THREAD = 1 << 20 /* bytes of objects, strings and lists */
};

/* It follows the size of each part, as a uint64. */
typedef struct trailer {
    uint64_t root;      /* its index */
    uint64_t weight;    /* of all objects, strings and lists; see shape_weight */
    uint32_t structure; /* see structure_crc */
    uint32_t crc;       /* of the sizes and the above */
} trailer;

static inline size_t batches_in(uint64_t objects)
{
    return (size_t)((objects + RUN - 1) / RUN);
}

/* The memory that things take, reckoned alike on every machine and for every module, for the limit's sake. */
uint64_t shape_weight(const sheaf_shape *shape);
uint64_t item_weight(const sheaf_field *field);

/* Adds a shape's count and its fields' types, so that objects are not read by a manifest that is not theirs. */
uint32_t structure_crc(uint32_t crc, const sheaf_shape *shape, uint64_t count);

/* Up to RUN structs: objects, or the items of lists. */
typedef struct rows {
    char *const *bases;
    size_t count;
    const sheaf_shape *shape;
    const sheaf_shape *const *shapes; /* of each, where they differ in their offsets; otherwise NULL */
} rows;

/* Up to RUN members or values of one field, each `offset` after its base. */
typedef struct column {
    const sheaf_field *field;
    char *const *bases;
    size_t offset, count;
    const sheaf_shape *const *shapes; /* of each struct that is one of the values, as for rows */
} column;

static inline void *cell(const column *values, size_t index)
{
    return values->bases[index] + values->offset;
}

/* Room for the addresses that one depth of nesting needs. */
typedef struct column_space {
    char *members[RUN], *items[RUN + ITEMS_AT_ONCE];
    const sheaf_shape *shapes[RUN];
    struct column_space *deeper;
} column_space;

/* Makes `*space` if it is NULL. */
column_space *space_get(const sheaf_allocator *allocator, column_space **space);
void space_free(const sheaf_allocator *allocator, column_space *space);

column rows_column(const rows *all, size_t field, column_space *space);

/* Goes through the items of a column of lists, RUN at a time. Start it with `{all, field, members}`. */
typedef struct item_walk {
    const rows *all;
    size_t field;
    column lists;
    size_t row, item;
} item_walk;

bool item_walk_next(item_walk *walk, column_space *space, column *items);

#endif
