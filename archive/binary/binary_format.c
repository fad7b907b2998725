#include "archive/binary/binary_format.h"

#include <libdeflate.h>

enum {
    POINTER_WEIGHT = 8,
    LIST_WEIGHT = 24
};

uint64_t item_weight(const sheaf_field *field)
{
    return field->items                  ? shape_weight(field->items)
           : type_is_number(field->type) ? type_size(field->type)
                                         : POINTER_WEIGHT;
}

uint64_t shape_weight(const sheaf_shape *shape)
{
    uint64_t weight = POINTER_WEIGHT;
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        weight += field->form == SHEAF_FORM_LIST ? LIST_WEIGHT : item_weight(field) * field->length;
    return weight;
}

uint32_t structure_crc(uint32_t crc, const sheaf_shape *shape, uint64_t count)
{
    const uint64_t sizes[] = {count, shape->field_count};
    crc = libdeflate_crc32(crc, sizes, sizeof sizes);
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        const uint32_t traits[] = {field->type, field->form, field->length};
        crc = libdeflate_crc32(crc, traits, sizeof traits);
        if (field->items)
            crc = structure_crc(crc, field->items, 0);
    }
    return crc;
}

column_space *space_get(const sheaf_allocator *allocator, column_space **space)
{
    if (!*space && (*space = memory_raw(allocator, 1, sizeof **space)))
        (*space)->deeper = NULL;
    return *space;
}

void space_free(const sheaf_allocator *allocator, column_space *space)
{
    for (column_space *deeper; space; space = deeper) {
        deeper = space->deeper;
        memory_free(allocator, space);
    }
}

column rows_column(const rows *all, size_t field, column_space *space)
{
    column members = {&all->shape->fields[field], all->bases, all->shape->fields[field].offset, all->count, NULL};
    if (!all->shapes)
        return members;
    for (size_t i = 0; i < all->count; i++)
        space->members[i] = all->bases[i] + all->shapes[i]->fields[field].offset;
    return (column){members.field, space->members, 0, all->count, NULL};
}

bool item_walk_next(item_walk *walk, column_space *space, column *items)
{
    const sheaf_field *field = walk->lists.field;
    bool mixed = walk->all->shapes && field->items;
    size_t count = 0, size = field_item_size(field), row = walk->row, item = walk->item;
    for (; row < walk->lists.count; row++, item = 0) {
        list values = *(const list *)cell(&walk->lists, row);
        size_t saved = MIN(values.count - item, RUN - count);
        if (mixed) {
            const sheaf_shape *shape = walk->all->shapes[row]->fields[walk->field].items;
            size = shape->size;
            for (size_t i = 0; i < saved; i++)
                space->shapes[count + i] = shape;
        }
        /* Most lists are short, and a fixed number of stores costs less than a loop whose end is mispredicted. */
        uintptr_t first = (uintptr_t)values.items + item * size;
        for (size_t done = 0; done == 0 || done < saved; done += ITEMS_AT_ONCE)
#pragma GCC unroll 4
            for (size_t i = 0; i < ITEMS_AT_ONCE; i++)
                space->items[count + done + i] = (char *)(first + (done + i) * size);
        count += saved;
        item += saved;
        if (count == RUN)
            break;
    }
    walk->row = row;
    walk->item = item;
    *items = (column){field, space->items, 0, count, mixed ? space->shapes : NULL};
    return count > 0;
}
