#include "archive/binary/columns.h"

#include "base/error.h"
#include "object/heap/bytes.h"

#include <inttypes.h>
#include <sheaf/document.h>

static inline void scatter(column values, const void *from, size_t step, size_t size)
{
    for (size_t i = 0; i < values.count; i++)
        memcpy(cell(&values, i), (const char *)from + i * step, size);
}

static bool get_integers(column_reader *reader, column values)
{
    uint64_t *integers = reader->integers;
    if (!frame_get_integers(&reader->frames, integers, values.count))
        return false;
    for (size_t i = 0; values.field->type == SHEAF_TYPE_BOOL && i < values.count; i++)
        integers[i] = integers[i] != 0;
    /* Each case has a constant size, and so becomes a plain store. */
    switch (type_size(values.field->type)) {
    case 1:
        scatter(values, integers, sizeof *integers, 1);
        break;
    case 2:
        scatter(values, integers, sizeof *integers, 2);
        break;
    case 4:
        scatter(values, integers, sizeof *integers, 4);
        break;
    default:
        scatter(values, integers, sizeof *integers, 8);
    }
    return true;
}

static inline bool get_reals(column_reader *reader, column values, size_t size)
{
    const uint8_t *bytes = frame_take(&reader->frames, values.count * size);
    if (bytes)
        scatter(values, bytes, size, size);
    return bytes != NULL;
}

static bool get_number_bytes(column_reader *reader, sheaf_type type, void *to, size_t size)
{
    if (!frame_get(&reader->frames, to, size))
        return false;
    for (uint8_t *byte = to; type == SHEAF_TYPE_BOOL && size-- > 0; byte++)
        *byte = *byte != 0;
    return true;
}

/* Reads the sizes of strings or lists, and sees that the file has declared their weight before any is made. */
static bool get_sizes(column_reader *reader, size_t count, uint64_t unit)
{
    if (!frame_get_integers(&reader->frames, reader->integers, count))
        return false;
    uint64_t total = 0, any_bits = 0, weight = 0;
    for (size_t i = 0; i < count; i++) {
        total += reader->integers[i];
        any_bits |= reader->integers[i];
    }
    uint64_t left = atomic_load(reader->weight_left);
    bool sound = any_bits < SIZE_MAX / RUN && !__builtin_mul_overflow(total, unit, &weight);
    while (sound && (sound = weight <= left) &&
           !atomic_compare_exchange_weak(reader->weight_left, &left, left - weight))
        continue;
    return sound || frame_damaged(&reader->frames, "its strings and lists are longer than it says in all");
}

static bool get_strings(column_reader *reader, column values)
{
    if (!get_sizes(reader, values.count, 1))
        return false;
    for (size_t i = 0; i < values.count; i++) {
        size_t size = (size_t)reader->integers[i];
        char *text = NULL;
        if (size > 0) {
            if (!(text = bytes_take(reader->memory, &reader->room, size, 1)))
                return fail_memory(&reader->frames.error);
            if (!frame_get(&reader->frames, text, size - 1))
                return false;
            text[size - 1] = '\0';
        }
        *(char **)cell(&values, i) = text;
    }
    return true;
}

static bool fail_wrong_class(column_reader *reader, const sheaf_field *field, const void *target)
{
    return fail(&reader->frames.error, SHEAF_ERROR_DAMAGED,
                "objects.bin is damaged: %s.%s must refer to class %s, and refers to object %" PRIu64 " of class %s",
                field->owner, field->name, field->target.name, sheaf_id(target),
                sheaf_shape_name(sheaf_shape_of(target)));
}

static bool get_references(column_reader *reader, column values)
{
    if (!frame_get_integers(&reader->frames, reader->integers, values.count))
        return false;
    const placement places = *reader->places;
    const sheaf_field **approved = reader->approved;
    for (size_t i = 0; i < values.count; i++) {
        uint64_t number = reader->integers[i];
        void *target = NULL;
        if (number > places.count)
            return frame_damaged(&reader->frames, "a reference leads to no object");
        if (number > 0) {
            const extent *home = placement_extent(&places, (size_t)number - 1);
            target = extent_object(home, (size_t)number - 1);
            if (approved[home->shape] != values.field) {
                if (!shape_is_a(layout_of(target)->shape, values.field->target))
                    return fail_wrong_class(reader, values.field, target);
                approved[home->shape] = values.field;
            }
        }
        *(void **)cell(&values, i) = target;
    }
    return true;
}

static bool get_values(column_reader *reader, column values)
{
    switch (values.field->type) {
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

static bool make_lists(column_reader *reader, column lists)
{
    size_t size = field_item_size(lists.field), alignment = field_item_alignment(lists.field);
    for (size_t i = 0; i < lists.count; i++) {
        size_t count = (size_t)reader->integers[i], total;
        char *items = NULL;
        if (count > 0 && (__builtin_mul_overflow(count, size, &total) ||
                          !(items = bytes_take(reader->memory, &reader->room, total, alignment))))
            return fail_memory(&reader->frames.error);
        *(list *)cell(&lists, i) = (list){items, count, count};
    }
    return true;
}

static bool get_rows(column_reader *reader, const rows *all, column_space **depth);

static bool get_lists(column_reader *reader, item_walk walk, column_space *space)
{
    const sheaf_field *field = walk.lists.field;
    bool ok = get_sizes(reader, walk.lists.count, item_weight(field)) && make_lists(reader, walk.lists);
    if (type_is_number(field->type)) {
        size_t size = type_size(field->type);
        for (size_t i = 0; ok && i < walk.lists.count; i++) {
            const list *numbers = cell(&walk.lists, i);
            ok = numbers->count == 0 || get_number_bytes(reader, field->type, numbers->items, numbers->count * size);
        }
        return ok;
    }
    for (column items; ok && item_walk_next(&walk, space, &items);) {
        for (size_t i = 0; field->items && i < items.count; i++)
            memset(items.bases[i], 0, field->items->size);
        ok = field->items ? get_rows(reader, &(rows){items.bases, items.count, field->items, NULL}, &space->deeper)
                          : get_values(reader, items);
    }
    return ok;
}

static bool get_rows(column_reader *reader, const rows *all, column_space **depth)
{
    column_space *space = space_get(reader->frames.allocator, depth);
    bool ok = space || fail_memory(&reader->frames.error);
    for (size_t field = 0; ok && field < all->shape->field_count; field++) {
        column members = rows_column(all, field, space);
        if (members.field->form == SHEAF_FORM_SINGLE)
            ok = get_values(reader, members);
        else if (members.field->form == SHEAF_FORM_LIST)
            ok = get_lists(reader, (item_walk){.all = all, .field = field, .lists = members}, space);
        else
            for (size_t i = 0, size = field_size(members.field); ok && i < members.count; i++)
                ok = get_number_bytes(reader, members.field->type, cell(&members, i), size);
    }
    return ok;
}

bool columns_read(column_reader *reader, const rows *batch)
{
    return get_rows(reader, batch, &reader->space);
}
