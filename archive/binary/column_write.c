#include "archive/binary/columns.h"

#include "base/error.h"

enum {
    STRINGS_AHEAD = 16
};

#define LOAD_AS(code, Type)                                           \
    case code:                                                        \
        for (size_t i = 0; i < values.count; i++)                     \
            integers[i] = (int64_t) * (const Type *)cell(&values, i); \
        break

static void put_integers(column_writer *writer, column values)
{
    int64_t *integers = writer->integers;
    switch (values.field->type) {
        LOAD_AS(SHEAF_TYPE_INT8, int8_t); /* NOLINT(bugprone-signed-char-misuse) */
        LOAD_AS(SHEAF_TYPE_INT16, int16_t);
        LOAD_AS(SHEAF_TYPE_INT32, int32_t);
    case SHEAF_TYPE_BOOL:
        LOAD_AS(SHEAF_TYPE_UINT8, uint8_t);
        LOAD_AS(SHEAF_TYPE_UINT16, uint16_t);
        LOAD_AS(SHEAF_TYPE_UINT32, uint32_t);
    default:
        LOAD_AS(SHEAF_TYPE_INT64, int64_t);
    }
    frame_put_integers(&writer->frames, integers, values.count);
}

static inline void put_reals(column_writer *writer, column values, size_t size)
{
    uint8_t *out = frame_room(&writer->frames, values.count * size);
    for (size_t i = 0; i < values.count; i++)
        memcpy(out + i * size, cell(&values, i), size);
}

static void put_strings(column_writer *writer, column values)
{
    uint64_t weight = 0;
    for (size_t i = 0; i < values.count; i++) {
        const char *text = *(const char **)cell(&values, i);
        __builtin_prefetch(*(const char **)cell(&values, MIN(i + STRINGS_AHEAD, values.count - 1)));
        writer->integers[i] = text ? (int64_t)strlen(text) + 1 : 0;
        weight += (uint64_t)writer->integers[i];
    }
    writer->weight += weight;
    frame_put_integers(&writer->frames, writer->integers, values.count);
    frame_end_column(&writer->frames);
    for (size_t i = 0; i < values.count; i++)
        if (writer->integers[i] > 1)
            frame_put(&writer->frames, *(const char **)cell(&values, i), (size_t)writer->integers[i] - 1);
}

/* In two short passes, so that the misses in the cache overlap. */
static void put_references(column_writer *writer, column values)
{
    const save_set saved = *writer->saved;
    int64_t *integers = writer->integers;
    for (size_t i = 0; i < values.count; i++)
        integers[i] = *(const intptr_t *)cell(&values, i);
    for (size_t i = 0; i < values.count; i++)
        integers[i] = save_set_position(&saved, (const void *)(intptr_t)integers[i]);
    frame_put_integers(&writer->frames, integers, values.count);
}

static void put_values(column_writer *writer, column values)
{
    if (values.field->type == SHEAF_TYPE_REF)
        put_references(writer, values);
    else if (values.field->type == SHEAF_TYPE_STRING)
        put_strings(writer, values);
    else if (values.field->type == SHEAF_TYPE_DOUBLE)
        put_reals(writer, values, sizeof(double));
    else if (values.field->type == SHEAF_TYPE_FLOAT)
        put_reals(writer, values, sizeof(float));
    else
        put_integers(writer, values);
}

static void put_rows(column_writer *writer, const rows *all, column_space **depth);

static void put_lists(column_writer *writer, item_walk walk, column_space *space)
{
    const column *lists = &walk.lists;
    const sheaf_field *field = lists->field;
    uint64_t total = 0;
    for (size_t i = 0; i < lists->count; i++) {
        writer->integers[i] = (int64_t)((const list *)cell(lists, i))->count;
        total += (uint64_t)writer->integers[i];
    }
    writer->weight += total * item_weight(field);
    frame_put_integers(&writer->frames, writer->integers, lists->count);
    frame_end_column(&writer->frames);
    if (type_is_number(field->type)) {
        size_t size = type_size(field->type);
        for (size_t i = 0; i < lists->count; i++)
            frame_put(&writer->frames, ((const list *)cell(lists, i))->items, (size_t)writer->integers[i] * size);
        return;
    }
    for (column items; !writer->frames.error && item_walk_next(&walk, space, &items);) {
        if (field->items)
            put_rows(writer, &(rows){items.bases, items.count, field->items, items.shapes}, &space->deeper);
        else
            put_values(writer, items);
    }
}

static void put_rows(column_writer *writer, const rows *all, column_space **depth)
{
    column_space *space = space_get(writer->frames.allocator, depth);
    if (!space)
        fail_memory(&writer->frames.error);
    for (size_t field = 0; space && field < all->shape->field_count; field++) {
        column members = rows_column(all, field, space);
        if (members.field->form == SHEAF_FORM_SINGLE)
            put_values(writer, members);
        else if (members.field->form == SHEAF_FORM_LIST)
            put_lists(writer, (item_walk){.all = all, .field = field, .lists = members}, space);
        else
            for (size_t i = 0, size = field_size(members.field); i < members.count; i++)
                frame_put(&writer->frames, cell(&members, i), size);
        frame_end_column(&writer->frames);
    }
}

void columns_write(column_writer *writer, const rows *batch)
{
    put_rows(writer, batch, &writer->space);
}
