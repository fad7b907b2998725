#include "archive/binary/columns/columns.h"

column_space *column_space_get(const sheaf_allocator *allocator, column_space **space)
{
    if (*space)
        return *space;
    *space = memory_raw(allocator, 1, sizeof **space);
    if (*space)
        (*space)->deeper = NULL;
    return *space;
}

void column_space_free(const sheaf_allocator *allocator, column_space *space)
{
    while (space) {
        column_space *deeper = space->deeper;
        memory_free(allocator, space);
        space = deeper;
    }
}

field_column batch_column(const struct_batch *batch, size_t field_index, column_space *space)
{
    const sheaf_field *field = &batch->shape->fields[field_index];
    if (!batch->shapes)
        return (field_column){field, batch->bases, field->offset, batch->count, NULL};
    for (size_t i = 0; i < batch->count; i++)
        space->members[i] = batch->bases[i] + batch->shapes[i]->fields[field_index].offset;
    return (field_column){field, space->members, 0, batch->count, NULL};
}

bool item_walk_next(item_walk *walk, column_space *space, field_column *items)
{
    const sheaf_field *field = walk->lists.field;
    bool shapes_differ = walk->batch->shapes && field->type.items;
    size_t count = 0, size = field_item_size(field), row = walk->next_list, item = walk->next_item;
    size_t length = field->type.form == SHEAF_FORM_FIXED ? field->type.length : 0;
    for (; row < walk->lists.count; row++, item = 0) {
        void *member = column_cell(&walk->lists, row);
        value_list values = length ? (value_list){member, length, length} : *(const value_list *)member;
        size_t taken = MIN(values.count - item, RUN_LENGTH - count);
        if (shapes_differ) {
            const sheaf_shape *shape = walk->batch->shapes[row]->fields[walk->field_index].type.items;
            size = shape->size;
            for (size_t i = 0; i < taken; i++)
                space->shapes[count + i] = shape;
        }
        store_addresses(space->items + count, (uintptr_t)values.items + item * size, size, taken);
        count += taken;
        item += taken;
        if (count == RUN_LENGTH)
            break;
    }
    walk->next_list = row;
    walk->next_item = item;
    *items = (field_column){field, space->items, 0, count, shapes_differ ? space->shapes : NULL};
    return count > 0;
}
