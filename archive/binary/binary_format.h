/* What the writer and the reader of objects.bin agree on. */
#ifndef ARCHIVE_BINARY_BINARY_FORMAT_H
#define ARCHIVE_BINARY_BINARY_FORMAT_H

#include "base/cursor.h"
#include "base/error.h"
#include "base/varint.h"
#include "catalog/shape.h"

#define BINARY_MAGIC "SheafOb2"
#define BINARY_MAGIC_1 "SheafObj"

enum {
    MAGIC_SIZE = sizeof BINARY_MAGIC - 1,
    RUN_LENGTH = 2048, /* the most objects in a batch, and values coded together; they stay in the second-level cache */
    WORTH_A_THREAD = 1 << 20, /* bytes of objects, strings and lists */
    NOMINAL_POINTER_SIZE = 8,
    NOMINAL_LIST_SIZE = 24
};

/* Takes a literal format and its arguments. */
#define FAIL_DAMAGED(error, ...) fail(error, SHEAF_ERROR_DAMAGED, "objects.bin is damaged: " __VA_ARGS__)

/* The memory that a struct or one item of a field takes, reckoned alike on every machine and for every module, so that
 * a reader can hold a file against its limit before it takes any. */
static inline uint64_t shape_nominal_size(const sheaf_shape *shape);

static inline uint64_t item_nominal_size(const sheaf_field *field)
{
    if (field->type.items)
        return shape_nominal_size(field->type.items);
    return base_is_number(field->type.base) ? base_size(field->type.base) : NOMINAL_POINTER_SIZE;
}

static inline uint64_t shape_nominal_size(const sheaf_shape *shape)
{
    uint64_t size = NOMINAL_POINTER_SIZE;
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        size += field->type.form == SHEAF_FORM_LIST ? NOMINAL_LIST_SIZE : item_nominal_size(field) * field->type.length;
    return size;
}

#endif
