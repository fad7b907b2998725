#include "archive/binary/binary_format.h"

#include <libdeflate.h>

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

uint32_t structure_crc(uint32_t crc, const sheaf_shape *shape, uint64_t count)
{
    const uint64_t sizes[] = {count, shape->field_count};
    crc = libdeflate_crc32(crc, sizes, sizeof sizes);
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        const uint32_t traits[] = {field->type.base, field->type.form, field->type.length};
        crc = libdeflate_crc32(crc, traits, sizeof traits);
        if (field->type.rank > 1)
            crc = libdeflate_crc32(crc, field->type.extents, field->type.rank * sizeof *field->type.extents);
        if (field->type.items)
            crc = structure_crc(crc, field->type.items, 0);
    }
    return crc;
}
