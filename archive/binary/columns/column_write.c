#include "archive/binary/columns/column_write.h"

#include "archive/binary/columns/repeat_finder.h"

#define LOAD_AS(code, Type)                                                  \
    case code:                                                               \
        for (size_t i = 0; i < values.count; i++)                            \
            integers[i] = (int64_t) * (const Type *)column_cell(&values, i); \
        break

static void put_integers(column_writer *writer, field_column values)
{
    int64_t *integers = writer->integers;
    switch (values.field->type.base) {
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

/* `size` is always a constant. */
static inline void put_reals(column_writer *writer, field_column values, size_t size)
{
    uint8_t *out = frame_room(&writer->frames, values.count * size);
    for (size_t i = 0; i < values.count; i++)
        memcpy(out + i * size, column_cell(&values, i), size);
}

static void put_strings(column_writer *writer, field_column values)
{
    const char **texts = writer->texts;
    const int64_t *numbers = writer->integers;
    for (size_t i = 0; i < values.count; i++)
        texts[i] = *(const char **)column_cell(&values, i);
    writer->nominal_size += number_strings(texts, values.count, writer->integers);
    frame_put_integers(&writer->frames, numbers, values.count);
    frame_end_column(&writer->frames);
    for (size_t i = 0; i < values.count; i++)
        if (numbers[i] > 1)
            frame_put(&writer->frames, texts[i], (size_t)numbers[i] - 1);
}

/* In two short passes, so that the misses in the cache overlap. */
static void put_references(column_writer *writer, field_column values)
{
    const save_set saved = *writer->saved; /* a copy, which the compiler can keep in registers */
    int64_t *integers = writer->integers;
    for (size_t i = 0; i < values.count; i++)
        integers[i] = *(const intptr_t *)column_cell(&values, i);
    for (size_t i = 0; i < values.count; i++)
        integers[i] = save_set_position(&saved, (const void *)(intptr_t)integers[i]);
    frame_put_integers(&writer->frames, integers, values.count);
}

static void put_values(column_writer *writer, field_column values)
{
    if (values.field->type.base == SHEAF_TYPE_REF)
        put_references(writer, values);
    else if (values.field->type.base == SHEAF_TYPE_STRING)
        put_strings(writer, values);
    else if (values.field->type.base == SHEAF_TYPE_DOUBLE)
        put_reals(writer, values, sizeof(double));
    else if (values.field->type.base == SHEAF_TYPE_FLOAT)
        put_reals(writer, values, sizeof(float));
    else
        put_integers(writer, values);
}

static void put_batch(column_writer *writer, const struct_batch *batch, column_space **space_at_depth);

static void put_list_counts(column_writer *writer, const field_column *lists)
{
    uint64_t total = 0;
    for (size_t i = 0; i < lists->count; i++) {
        const value_list *list = column_cell(lists, i);
        prefetch_short(list->items);
        writer->integers[i] = (int64_t)list->count;
        total += list->count;
    }
    writer->nominal_size += total * item_nominal_size(lists->field);
    frame_put_integers(&writer->frames, writer->integers, lists->count);
    frame_end_column(&writer->frames);
}

static void put_lists_of_numbers(column_writer *writer, const field_column *lists)
{
    size_t size = base_size(lists->field->type.base);
    for (size_t i = 0; i < lists->count; i++) {
        const value_list *numbers = column_cell(lists, i);
        frame_put(&writer->frames, numbers->items, numbers->count * size);
    }
}

static void put_items(column_writer *writer, item_walk walk, column_space *space)
{
    const sheaf_field *field = walk.lists.field;
    field_column items;
    while (item_walk_next(&walk, space, &items)) {
        if (writer->frames.error)
            return;
        if (field->type.items)
            put_batch(writer, &(struct_batch){items.bases, items.count, field->type.items, items.shapes},
                      &space->deeper);
        else
            put_values(writer, items);
    }
}

static void put_arrays_of_numbers(column_writer *writer, field_column arrays)
{
    size_t size = field_size(arrays.field);
    for (size_t i = 0; i < arrays.count; i++)
        frame_put(&writer->frames, column_cell(&arrays, i), size);
}

static void put_field(column_writer *writer, const struct_batch *batch, size_t field_index, column_space *space)
{
    field_column members = batch_column(batch, field_index, space);
    const field_type *type = &members.field->type;
    if (type->form == SHEAF_FORM_LIST)
        put_list_counts(writer, &members);
    if (type->form == SHEAF_FORM_SINGLE)
        put_values(writer, members);
    else if (!base_is_number(type->base))
        put_items(writer, (item_walk){.batch = batch, .field_index = field_index, .lists = members}, space);
    else if (type->form == SHEAF_FORM_LIST)
        put_lists_of_numbers(writer, &members);
    else
        put_arrays_of_numbers(writer, members);
}

static void put_batch(column_writer *writer, const struct_batch *batch, column_space **space_at_depth)
{
    column_space *space = column_space_get(doc_allocator(writer->saved->doc), space_at_depth);
    if (!space) {
        fail_memory(&writer->frames.error);
        return;
    }
    for (size_t i = 0; i < batch->shape->field_count; i++) {
        put_field(writer, batch, i, space);
        frame_end_column(&writer->frames);
    }
}

void columns_write(column_writer *writer, const struct_batch *batch)
{
    put_batch(writer, batch, &writer->space);
}

bool column_writer_start(column_writer *writer, const save_set *saved, chunk_queue *chunks, packing_effort effort)
{
    /* Member by member, since clearing the arrays would cost a small document a good part of its time. */
    writer->saved = saved;
    writer->nominal_size = 0;
    writer->space = NULL;
    return frame_writer_start(&writer->frames, chunks, effort);
}

void column_writer_free(column_writer *writer)
{
    frame_writer_free(&writer->frames);
    column_space_free(doc_allocator(writer->saved->doc), writer->space);
}
