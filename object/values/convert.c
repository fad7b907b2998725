#include "object/values/convert.h"

#include "base/text.h"
#include "catalog/report.h"
#include "object/number.h"
#include "object/values/choices.h"
#include "object/values/initial.h"

#include <inttypes.h>

static bool is_reshaped(const field_type *from, const field_type *to)
{
    return from->rank > 1 && from->rank == to->rank && memcmp(from->extents, to->extents, sizeof to->extents) != 0;
}

size_t convert_cell(const field_type *from, const field_type *to, size_t index)
{
    if (to->form != SHEAF_FORM_FIXED)
        return index;
    if (!is_reshaped(from, to))
        return index < to->length ? index : NO_CELL;
    size_t cell = 0, stride = 1;
    for (uint32_t i = from->rank; i-- > 0;) {
        size_t coordinate = index % from->extents[i];
        if (coordinate >= to->extents[i])
            return NO_CELL;
        cell += coordinate * stride;
        stride *= to->extents[i];
        index /= from->extents[i];
    }
    return cell;
}

static bool is_text_to_string(const field_type *from, const field_type *to)
{
    return type_may_be_text(from) && type_is_one_string(to);
}

static bool is_string_to_text(const field_type *from, const field_type *to)
{
    return type_is_one_string(from) && to->is_text;
}

static const char *string_in(value_list values)
{
    const char *text = *(const char *const *)(const void *)values.items;
    return text ? text : "";
}

/* One number, choice or reference. `to` may be NULL, only to ask. */
static bool convert_plain(sheaf_doc *doc, const sheaf_field *field, const field_match *pair, const void *from, void *to)
{
    if (!pair->is_same_type && (field->type.choices || pair->to->type.choices))
        return choice_convert(doc, field, from, pair->to, to);
    if (field->type.base != pair->to->type.base)
        return number_store(value_load(field->type.base, from), pair->to->type.base, to);
    if (to)
        memcpy(to, from, base_size(field->type.base));
    return true;
}

static bool value_fits(sheaf_doc *doc, const sheaf_field *field, const field_match *pair, const char *value)
{
    if (!pair->items)
        return convert_plain(doc, field, pair, value, NULL);
    for (size_t i = 0; i < pair->items->from->field_count; i++)
        if (!convert_fits(doc, pair->items, i, value))
            return false;
    return true;
}

/* A C array may lose cells that are zero. A list has no such thing as an unused item. */
static bool count_fits(const field_type *from, const field_type *to, value_list values)
{
    if (is_string_to_text(from, to))
        return strlen(string_in(values)) < to->length;
    if (to->form != SHEAF_FORM_FIXED)
        return true;
    if (from->form == SHEAF_FORM_LIST)
        return to->rank == 1 ? values.count <= to->length : values.count == to->length || values.count == 0;
    bool needs_terminator = from->is_text && to->is_text && from->length > to->length;
    return !needs_terminator || values.items[to->length - 1] == '\0';
}

static bool has_control_character(const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if ((unsigned char)bytes[i] < ' ' && !strchr("\t\n\r", bytes[i]))
            return true;
    return false;
}

bool bytes_begin_as_text(value_list bytes)
{
    return bytes.items[0] && !has_control_character(bytes.items, strnlen(bytes.items, bytes.count));
}

/* Whether numbers are UTF-8 up to their first zero. The rest may be left over from a longer text, cut anywhere. */
static bool bytes_are_text(value_list bytes)
{
    size_t length = strnlen(bytes.items, bytes.count);
    if (has_control_character(bytes.items, bytes.count))
        return false;
    for (size_t i = 0, size; i < length; i += size) {
        char character[5] = "";
        uint32_t code;
        memcpy(character, bytes.items + i, MIN(length - i, sizeof character - 1));
        size = text_character(character, &code);
        if (size == 0)
            return false;
    }
    return true;
}

bool convert_fits(sheaf_doc *doc, const shape_match *match, size_t index, const void *from)
{
    const field_match *pair = &match->fields[index];
    const sheaf_field *field = &match->from->fields[index];
    if (pair->fate != FIELD_NARROWED)
        return pair->fate != FIELD_INCOMPATIBLE;
    value_list values = field_values(field, from);
    if (is_text_to_string(&field->type, &pair->to->type))
        return bytes_are_text(values);
    if (!count_fits(&field->type, &pair->to->type, values))
        return false;
    if (is_string_to_text(&field->type, &pair->to->type))
        return true;
    for (size_t i = 0; i < values.count; i++) {
        const char *value = values.items + i * field_item_size(field);
        bool is_cut = convert_cell(&field->type, &pair->to->type, i) == NO_CELL;
        if (is_cut ? !value_is_zero(&field->type, value) : !value_fits(doc, field, pair, value))
            return false;
    }
    return true;
}

void report_unfit_value(sheaf_report *report, size_t shape_index, const shape_match *match, size_t index,
                        uint64_t object_id)
{
    buffer type = {.allocator = &system_allocator};
    type_describe(&match->fields[index].to->type, &type);
    report_set(report, shape_index, SHEAF_STATUS_INCOMPATIBLE,
               "field %s of object %" PRIu64 " does not fit the installed class's %s", match->from->fields[index].name,
               object_id, buffer_text(&type));
    buffer_free(&type);
}

static bool text_to_string(value_store store, value_list text, const char **string)
{
    size_t length = strnlen(text.items, text.count);
    if (!store.scratch) {
        *string = sheaf_strndup(store.doc, text.items, length);
        return *string != NULL;
    }
    *string = arena_strndup(store.scratch, text.items, length);
    return !store.scratch->failed;
}

bool convert_value(value_store store, const sheaf_field *field, const field_match *pair, const char *from, char *to)
{
    if (pair->items)
        return convert_fields(store, pair->items, to, from);
    if (field->type.base == SHEAF_TYPE_STRING)
        return string_adopt(store, *(const char *const *)(const void *)from, (const char **)(void *)to);
    return convert_plain(store.doc, field, pair, from, to);
}

/* Cells that a shorter C array does not reach keep their defaults. But a list or a text has said where it ends. */
static bool make_room(value_store store, const sheaf_field *field, size_t count, const sheaf_field *to_field, void *to)
{
    const field_type *type = &to_field->type;
    if (type->form == SHEAF_FORM_LIST) {
        if (!list_make(store, to_field, count, field_list(to_field, to)))
            return false;
    } else if (type->form == SHEAF_FORM_FIXED && (field->type.form == SHEAF_FORM_LIST || type->is_text)) {
        memset((char *)to + to_field->offset, 0, field_size(to_field));
    } else {
        return true;
    }
    return !type->items || set_initial_values(store, type->items, field_values(to_field, to).items, count);
}

bool convert_values(value_store store, const sheaf_field *field, value_list values, const field_match *pair, void *to)
{
    const field_type *type = &field->type, *to_type = &pair->to->type;
    if (!make_room(store, field, values.count, pair->to, to))
        return false;
    char *cells = field_values(pair->to, to).items;
    if (values.count == 0)
        return true;
    size_t size = type_value_size(type);
    if (pair->is_same_type && !type->items && type->base != SHEAF_TYPE_STRING) {
        memcpy(cells, values.items, values.count * size);
        return true;
    }
    if (is_text_to_string(type, to_type))
        return text_to_string(store, values, (const char **)(void *)cells);
    if (is_string_to_text(type, to_type)) {
        memcpy(cells, string_in(values), strlen(string_in(values)));
        return true;
    }
    size_t to_size = type_value_size(to_type);
    for (size_t i = 0; i < values.count; i++) {
        size_t cell = convert_cell(type, to_type, i);
        if (cell != NO_CELL && !convert_value(store, field, pair, values.items + i * size, cells + cell * to_size))
            return false;
    }
    return true;
}

/* Most members are one word, which needs no call. */
static inline void copy_member(char *to, const char *from, size_t size)
{
    if (size == sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else
        memcpy(to, from, size);
}

bool convert_fields(value_store store, const shape_match *match, void *to, const void *from)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        const sheaf_field *field = &match->from->fields[i];
        if (pair->copy_size) {
            copy_member((char *)to + pair->to->offset, (const char *)from + field->offset, pair->copy_size);
            continue;
        }
        if (!pair->to || (pair->fate != FIELD_FITS && !convert_fits(store.doc, match, i, from)))
            continue;
        if (!convert_values(store, field, field_values(field, from), pair, to))
            return false;
    }
    return true;
}

bool convert_gives(sheaf_doc *doc, const sheaf_field *field, const field_match *pair, const char *from, const char *to)
{
    uint64_t converted = 0;
    return convert_plain(doc, field, pair, from, &converted) && values_equal(&pair->to->type, &converted, to, 1);
}

bool convert_changes_nothing(sheaf_doc *doc, const sheaf_field *field, value_list values, const field_match *pair,
                             const void *to)
{
    const field_type *type = &field->type, *to_type = &pair->to->type;
    value_list cells = field_values(pair->to, to);
    if (is_text_to_string(type, to_type))
        return word_equal(values.items, strnlen(values.items, values.count), string_in(cells));
    if (to_type->form == SHEAF_FORM_LIST && values.count != cells.count)
        return false;
    if (pair->is_same_type)
        return values_equal(type, values.items, cells.items, values.count);
    for (size_t i = 0; i < values.count; i++) {
        const char *cell = cells.items + convert_cell(type, to_type, i) * type_value_size(to_type);
        if (!convert_gives(doc, field, pair, values.items + i * type_value_size(type), cell))
            return false;
    }
    return true;
}
