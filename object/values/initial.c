#include "object/values/initial.h"

#include "base/text.h"
#include "object/number.h"

/* A list starts empty, whatever its items would start with, unless a constructor fills it. */
static bool has_initial_value(const sheaf_field *field)
{
    if (field->constructed)
        return true;
    if (field->type.form == SHEAF_FORM_LIST)
        return false;
    if (field->type.items)
        return shape_has_initial_values(field->type.items);
    bool overrides_constructor = field->notes.has_initial && base_is_number(field->type.base);
    return overrides_constructor || field->notes.initial != 0 || field->notes.initial_text[0];
}

bool shape_has_initial_values(const sheaf_shape *shape)
{
    for (size_t i = 0; i < shape->field_count; i++)
        if (has_initial_value(&shape->fields[i]))
            return true;
    return false;
}

/* The top flag of a signed type may be written either way. */
static uint64_t bits_of(double number)
{
    if (number < -0x1p63 || !(number < 0x1p64))
        return 0;
    return number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
}

static void set_numbers(const sheaf_field *field, value_list values)
{
    double initial = field->type.base == SHEAF_TYPE_FLOAT ? (float)field->notes.initial : field->notes.initial;
    bool is_flags = field->type.choices && field->type.choices->is_flags;
    for (size_t i = 0; i < values.count; i++) {
        char *value = values.items + i * field_item_size(field);
        if (is_flags)
            memcpy(value, &(uint64_t){bits_of(initial)}, field_item_size(field));
        else
            number_store(sheaf_double(initial), field->type.base, value);
    }
}

static bool set_field(value_store store, const sheaf_field *field, void *base);
static bool set_constructed(value_store store, const sheaf_field *field, const constructed_values *given, void *base);

static const constructed_values *given_member(const constructed_values *structs, size_t index, const char *name)
{
    for (size_t i = 0; index < structs->count && i < structs->member_count; i++) {
        const constructed_values *member =
            (const constructed_values *)structs->values + index * structs->member_count + i;
        if (text_equal(member->name, name))
            return member;
    }
    return NULL;
}

static bool set_constructed_structs(value_store store, const sheaf_shape *shape, const constructed_values *given,
                                    value_list structs)
{
    for (size_t i = 0; i < structs.count; i++) {
        char *item = structs.items + i * shape->size;
        for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
            const constructed_values *member = given_member(given, i, field->name);
            bool ok = member ? set_constructed(store, field, member, item)
                             : !has_initial_value(field) || set_field(store, field, item);
            if (!ok)
                return false;
        }
    }
    return true;
}

/* The field may have been widened since the constructor ran. */
static bool set_constructed(value_store store, const sheaf_field *field, const constructed_values *given, void *base)
{
    if (field->type.form == SHEAF_FORM_LIST && !list_make(store, field, given->count, field_list(field, base)))
        return false;
    value_list values = field_values(field, base);
    if (field->type.items)
        return set_constructed_structs(store, field->type.items, given, values);
    for (size_t i = 0; given->base != SHEAF_TYPE_STRUCT && i < MIN(given->count, values.count); i++) {
        const char *from = (const char *)given->values + i * base_size(given->base);
        char *to = values.items + i * field_item_size(field);
        sheaf_value value = value_load(given->base, from);
        if (base_is_number(given->base) && given->base == field->type.base)
            memcpy(to, from, base_size(given->base));
        else if (base_is_number(given->base) && base_is_number(field->type.base))
            number_store(value, field->type.base, to);
        else if (given->base == field->type.base && !string_adopt(store, value.as.string, (const char **)(void *)to))
            return false;
    }
    return true;
}

static bool set_field(value_store store, const sheaf_field *field, void *base)
{
    if (field->constructed)
        return set_constructed(store, field, field->constructed, base);
    value_list values = field_values(field, base);
    const char *text = field->notes.initial_text;
    if (field->type.items)
        return set_initial_values(store, field->type.items, values.items, values.count);
    if (field->type.is_text && text[0]) {
        strncpy(values.items, text, values.count);
    } else if (field->type.base == SHEAF_TYPE_STRING) {
        for (size_t i = 0; i < values.count; i++)
            if (!string_adopt(store, text, (const char **)(void *)values.items + i))
                return false;
    } else if (base_is_number(field->type.base)) {
        set_numbers(field, values);
    }
    return true;
}

bool set_initial_values(value_store store, const sheaf_shape *shape, void *structs, size_t count)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (!has_initial_value(field))
            continue;
        for (size_t i = 0; i < count; i++)
            if (!set_field(store, field, (char *)structs + i * shape->size))
                return false;
    }
    return true;
}
