#include "archive/binary/columns/column_read.h"

#include <sheaf/document.h>

enum {
    SHORTEST_POOLED = 16 /* unless most of its column repeats; a copy of a shorter one costs less than looking for it */
};

/* Stores `size` bytes in each cell, from every `step` bytes of `from`. */
static inline void scatter(field_column values, const void *from, size_t step, size_t size)
{
    for (size_t i = 0; i < values.count; i++)
        memcpy(column_cell(&values, i), (const char *)from + i * step, size);
}

/* The same for integers of 1, 2 or 4 bytes. False if one does not fit. */
static inline bool scatter_narrow(field_column values, const uint64_t *integers, size_t size)
{
    bool is_signed = values.field->type.base != SHEAF_TYPE_BOOL && !base_is_unsigned(values.field->type.base);
    uint64_t bias = (uint64_t)is_signed << (8 * size - 1), all_bits = 0;
    for (size_t i = 0; i < values.count; i++) {
        uint64_t integer = integers[i];
        all_bits |= integer + bias;
        memcpy(column_cell(&values, i), &integer, size);
    }
    return all_bits >> 8 * size == 0;
}

static bool store_integers(field_column values, const uint64_t *integers)
{
    /* Each case has a constant size, and so becomes a plain store. */
    switch (base_size(values.field->type.base)) {
    case 1:
        return scatter_narrow(values, integers, 1);
    case 2:
        return scatter_narrow(values, integers, 2);
    case 4:
        return scatter_narrow(values, integers, 4);
    default:
        scatter(values, integers, sizeof *integers, 8);
        return true;
    }
}

static bool get_integers(column_reader *reader, field_column values)
{
    const sheaf_field *field = values.field;
    uint64_t *integers = reader->integers;
    if (!frame_get_integers(&reader->frames, integers, values.count))
        return false;
    if (field->type.base == SHEAF_TYPE_BOOL)
        for (size_t i = 0; i < values.count; i++)
            integers[i] = integers[i] != 0;
    if (!store_integers(values, integers))
        return FAIL_DAMAGED(&reader->frames.error, "%s.%s has a value that is out of range for %s", field->owner,
                            field->name, sheaf_type_name(field->type.base));
    return true;
}

static inline bool get_reals(column_reader *reader, field_column values, size_t size)
{
    const uint8_t *bytes = frame_take(&reader->frames, values.count * size);
    if (!bytes)
        return false;
    scatter(values, bytes, size, size);
    return true;
}

static bool get_number_bytes(column_reader *reader, sheaf_type type, void *to, size_t size)
{
    if (!frame_get(&reader->frames, to, size))
        return false;
    uint8_t *bytes = to;
    if (type == SHEAF_TYPE_BOOL)
        for (size_t i = 0; i < size; i++)
            bytes[i] = bytes[i] != 0;
    return true;
}

/* Takes `count` items of a nominal size from what the trailer still allows, before any is made. `all_bits` has those of
 * all the lengths that were added up, and tells whether the sum can have wrapped. */
static bool take_allowance(column_reader *reader, uint64_t count, uint64_t all_bits, uint64_t item_size)
{
    uint64_t size = 0, left = atomic_load(reader->nominal_size_left);
    bool is_exact = all_bits < SIZE_MAX / RUN_LENGTH && !__builtin_mul_overflow(count, item_size, &size);
    while (is_exact && size <= left)
        if (atomic_compare_exchange_weak(reader->nominal_size_left, &left, left - size))
            return true;
    return frame_damaged(&reader->frames, "its strings and lists are longer than it says in all");
}

static bool get_list_counts(column_reader *reader, field_column lists)
{
    if (!frame_get_integers(&reader->frames, reader->integers, lists.count))
        return false;
    uint64_t total = 0, all_bits = 0;
    for (size_t i = 0; i < lists.count; i++) {
        total += reader->integers[i];
        all_bits |= reader->integers[i];
    }
    return take_allowance(reader, total, all_bits, item_nominal_size(lists.field));
}

/* Reads and checks the run that starts a column of strings. */
static bool get_string_numbers(column_reader *reader, size_t count, size_t *repeats)
{
    if (!frame_get_integers(&reader->frames, reader->integers, count))
        return false;
    const int64_t *numbers = (const int64_t *)reader->integers;
    uint64_t total = 0, all_bits = 0, characters = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t size = numbers[i];
        if (size < 0) {
            if (size < -(int64_t)i || numbers[-size - 1] <= 0)
                return frame_damaged(&reader->frames, "a string repeats one that is not there");
            size = numbers[-size - 1];
            ++*repeats;
        } else {
            characters += (uint64_t)size - (size > 0);
        }
        total += (uint64_t)size;
        all_bits |= (uint64_t)size;
    }
    return take_allowance(reader, total, all_bits, 1) && frame_expect_strings(&reader->frames, characters);
}

/* This and the next two give NULL on failure. */
static char *get_own_string(column_reader *reader, size_t length)
{
    char *text = bytes_cursor_string(&reader->bytes, length + 1);
    if (!text) {
        fail_memory(&reader->frames.error);
        return NULL;
    }
    text[length] = '\0';
    return frame_get(&reader->frames, text, length) ? text : NULL;
}

/* It has to be copied before it can be looked for. */
static const char *get_pooled_string_across_frames(column_reader *reader, size_t length)
{
    char *text = get_own_string(reader, length);
    if (!text)
        return NULL;
    pool_key key = pool_key_of(text, length);
    const char *earlier = string_pool_find(&reader->strings, &key);
    if (!earlier)
        return string_pool_add(&reader->strings, reader->frames.allocator, &key, text);
    bytes_cursor_give_back(&reader->bytes, text, length + 1);
    return earlier;
}

static const char *get_pooled_string(column_reader *reader, size_t length)
{
    if (length > reader->frames.left)
        return get_pooled_string_across_frames(reader, length);
    pool_key key = pool_key_of((const char *)reader->frames.next, length);
    const char *earlier = string_pool_find(&reader->strings, &key);
    if (earlier) {
        frame_take(&reader->frames, length);
        return earlier;
    }
    char *text = get_own_string(reader, length);
    return text ? string_pool_add(&reader->strings, reader->frames.allocator, &key, text) : NULL;
}

static bool get_strings(column_reader *reader, field_column values)
{
    size_t repeats = 0;
    if (!get_string_numbers(reader, values.count, &repeats))
        return false;
    size_t shortest_pooled = repeats > values.count / 2 ? 0 : SHORTEST_POOLED;
    for (size_t i = 0; i < values.count; i++) {
        int64_t number = (int64_t)reader->integers[i];
        const char *text = number < 0 ? *(const char **)column_cell(&values, (size_t)(-number - 1)) : NULL;
        if (number > 0) {
            size_t length = (size_t)number - 1;
            text = length >= shortest_pooled ? get_pooled_string(reader, length) : get_own_string(reader, length);
            if (!text)
                return false;
        }
        *(const char **)column_cell(&values, i) = text;
    }
    return true;
}

static bool fail_wrong_class(column_reader *reader, const sheaf_field *field, const sheaf_shape *found)
{
    return FAIL_DAMAGED(&reader->frames.error, "%s.%s must refer to class %s, and refers to an object of class %s",
                        field->owner, field->name, field->type.target.name, sheaf_shape_name(found));
}

static bool get_references(column_reader *reader, field_column values)
{
    if (!frame_get_integers(&reader->frames, reader->integers, values.count))
        return false;
    const object_placement placement = *reader->placement; /* a copy, which the compiler can keep in registers */
    const sheaf_field **accepted_by = reader->accepted_by;
    for (size_t i = 0; i < values.count; i++) {
        uint64_t position = reader->integers[i];
        void *target = NULL;
        if (position > placement.count)
            return frame_damaged(&reader->frames, "a reference leads to no object");
        if (position > 0) {
            const object_extent *extent = placement_extent(&placement, (size_t)position - 1);
            target = extent_object(extent, (size_t)position - 1);
            if (accepted_by[extent->shape_index] != values.field) {
                const sheaf_shape *shape = layout_shape(placement.layouts[extent->shape_index]);
                if (!shape_is_a(shape, values.field->type.target))
                    return fail_wrong_class(reader, values.field, shape);
                accepted_by[extent->shape_index] = values.field;
            }
        }
        *(void **)column_cell(&values, i) = target;
    }
    return true;
}

static bool get_values(column_reader *reader, field_column values)
{
    switch (values.field->type.base) {
    case SHEAF_TYPE_REF:
        return get_references(reader, values);
    case SHEAF_TYPE_STRING:
        return get_strings(reader, values);
    case SHEAF_TYPE_DOUBLE:
        return get_reals(reader, values, sizeof(double));
    case SHEAF_TYPE_FLOAT:
        return get_reals(reader, values, sizeof(float));
    default:
        return get_integers(reader, values);
    }
}

/* Gives each list room for its items. Only structs are zeroed, since their fields need not fill them. */
static bool make_lists(column_reader *reader, field_column lists)
{
    if (!get_list_counts(reader, lists))
        return false;
    size_t size = field_item_size(lists.field), alignment = type_value_alignment(&lists.field->type);
    for (size_t i = 0; i < lists.count; i++) {
        size_t count = (size_t)reader->integers[i], total;
        char *items = NULL;
        if (count > 0) {
            if (__builtin_mul_overflow(count, size, &total))
                return fail_memory(&reader->frames.error);
            items = bytes_cursor_array(&reader->bytes, total, alignment);
            if (!items)
                return fail_memory(&reader->frames.error);
            if (lists.field->type.items)
                memset(items, 0, total);
        }
        *(value_list *)column_cell(&lists, i) = (value_list){items, count, count};
    }
    return true;
}

static bool get_lists_of_numbers(column_reader *reader, field_column lists)
{
    sheaf_type type = lists.field->type.base;
    size_t size = base_size(type);
    for (size_t i = 0; i < lists.count; i++) {
        const value_list *numbers = column_cell(&lists, i);
        if (numbers->count == 0)
            continue;
        if (!get_number_bytes(reader, type, numbers->items, numbers->count * size))
            return false;
    }
    return true;
}

static bool get_batch(column_reader *reader, const struct_batch *batch, column_space **space_at_depth);

static bool get_items(column_reader *reader, field_column items, column_space *space)
{
    const sheaf_shape *shape = items.field->type.items;
    if (!shape)
        return get_values(reader, items);
    return get_batch(reader, &(struct_batch){items.bases, items.count, shape, NULL}, &space->deeper);
}

static bool get_all_items(column_reader *reader, item_walk walk, column_space *space)
{
    field_column items;
    while (item_walk_next(&walk, space, &items))
        if (!get_items(reader, items, space))
            return false;
    return true;
}

static bool get_arrays_of_numbers(column_reader *reader, field_column arrays)
{
    size_t size = field_size(arrays.field);
    for (size_t i = 0; i < arrays.count; i++)
        if (!get_number_bytes(reader, arrays.field->type.base, column_cell(&arrays, i), size))
            return false;
    return true;
}

static bool get_field(column_reader *reader, const struct_batch *batch, size_t field_index, column_space *space)
{
    field_column members = batch_column(batch, field_index, space);
    const field_type *type = &members.field->type;
    if (type->form == SHEAF_FORM_SINGLE)
        return get_values(reader, members);
    if (type->form == SHEAF_FORM_LIST && !make_lists(reader, members))
        return false;
    if (!base_is_number(type->base))
        return get_all_items(reader, (item_walk){.batch = batch, .field_index = field_index, .lists = members}, space);
    if (type->form == SHEAF_FORM_LIST)
        return get_lists_of_numbers(reader, members);
    return get_arrays_of_numbers(reader, members);
}

static bool get_batch(column_reader *reader, const struct_batch *batch, column_space **space_at_depth)
{
    column_space *space = column_space_get(reader->frames.allocator, space_at_depth);
    if (!space)
        return fail_memory(&reader->frames.error);
    for (size_t i = 0; i < batch->shape->field_count; i++)
        if (!get_field(reader, batch, i, space))
            return false;
    return true;
}

bool columns_read(column_reader *reader, const struct_batch *batch)
{
    return get_batch(reader, batch, &reader->space);
}
