/* What the writer and the reader of objects.bin agree on. */
#ifndef ARCHIVE_BINARY_BINARY_FORMAT_H
#define ARCHIVE_BINARY_BINARY_FORMAT_H

#include "base/error.h"
#include "catalog/shape.h"

#define BINARY_MAGIC "SheafObj"

enum {
    MAGIC_SIZE = sizeof BINARY_MAGIC - 1,
    RUN_LENGTH = 2048, /* objects in a batch, and values coded together; a batch stays in the second-level cache */
    WORTH_A_THREAD = 1 << 20 /* bytes of objects, strings and lists */
};

/* It follows the size of each part, as a uint64. */
typedef struct binary_trailer {
    uint64_t root;         /* its index */
    uint64_t nominal_size; /* of all objects, strings and lists */
    uint32_t structure;    /* see structure_crc */
    uint32_t crc;          /* of the sizes and the above */
} binary_trailer;

/* Takes a literal format and its arguments. */
#define FAIL_DAMAGED(error, ...) fail(error, SHEAF_ERROR_DAMAGED, "objects.bin is damaged: " __VA_ARGS__)

static inline size_t batches_in(uint64_t objects)
{
    return (size_t)((objects + RUN_LENGTH - 1) / RUN_LENGTH);
}

/* The memory that a struct or one item of a field takes, reckoned alike on every machine and for every module, so that
 * a reader can hold a file against its limit before it takes any. */
uint64_t shape_nominal_size(const sheaf_shape *shape);
uint64_t item_nominal_size(const sheaf_field *field);

/* Adds a shape's count and its fields' types, so that objects are not read by a manifest that is not theirs. */
uint32_t structure_crc(uint32_t crc, const sheaf_shape *shape, uint64_t count);

#endif
