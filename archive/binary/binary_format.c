#include "archive/binary/binary_format.h"

enum {
    NOMINAL_POINTER_SIZE = 8,
    NOMINAL_LIST_SIZE = 24
};

uint64_t item_nominal_size(const sheaf_field *field)
{
    if (field->type.items)
        return shape_nominal_size(field->type.items);
    return base_is_number(field->type.base) ? base_size(field->type.base) : NOMINAL_POINTER_SIZE;
}

uint64_t shape_nominal_size(const sheaf_shape *shape)
{
    uint64_t size = NOMINAL_POINTER_SIZE;
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        size += field->type.form == SHEAF_FORM_LIST ? NOMINAL_LIST_SIZE : item_nominal_size(field) * field->type.length;
    return size;
}
