#include "object/listing/encoded_values.h"

#include "object/changes/value_coding.h"
#include "object/number.h"
#include "object/values/choices.h"

static bool go_on(void *context, uint64_t id)
{
    (void)context, (void)id;
    return true;
}

static cursor take_values(cursor *in, const field_type *type, size_t count)
{
    cursor taken = *in;
    walk_encoded_names(&(name_visitor){.id = go_on}, in, type, count);
    taken.left -= in->left;
    return taken;
}

encoded_values encoded_field_take(cursor *in, const sheaf_field *field)
{
    size_t count = field->type.form == SHEAF_FORM_LIST ? (size_t)cursor_varint(in) : field->type.length;
    return (encoded_values){field, count, take_values(in, &field->type, count)};
}

encoded_item encoded_item_take(encoded_values *values, size_t index)
{
    values->count--;
    return (encoded_item){values->field, index, take_values(&values->bytes, &values->field->type, 1)};
}

sheaf_value encoded_item_load(encoded_item item, uint64_t *target)
{
    sheaf_type base = item.field->type.base;
    if (base == SHEAF_TYPE_STRING) {
        cursor text = cursor_counted(&item.bytes);
        return sheaf_string(text.left > 0 ? (const char *)text.next : NULL);
    }
    uint64_t bits = cursor_number(&item.bytes, item.bytes.left);
    if (base != SHEAF_TYPE_REF)
        return value_load(base, &bits);
    *target = bits;
    return sheaf_ref(NULL);
}

static bool choices_agree(const choice_set *a, int64_t a_number, const choice_set *b, int64_t b_number)
{
    const sheaf_choice *choice = choice_numbered(a, a_number);
    if (!choice)
        return a_number == b_number && !choice_numbered(b, b_number);
    const sheaf_choice *counterpart = choice_counterpart(b, choice);
    return counterpart && counterpart->value == b_number;
}

static bool flags_agree(const choice_set *a, uint64_t a_flags, const choice_set *b, uint64_t others)
{
    for (uint64_t left = a_flags; left; left &= left - 1) {
        uint64_t other = others;
        while (other && !choices_agree(a, (int64_t)(left & -left), b, (int64_t)(other & -other)))
            other &= other - 1;
        if (!other)
            return false;
        others &= ~(other & -other);
    }
    return others == 0;
}

static int64_t load_choice(encoded_item item)
{
    uint64_t bits = cursor_number(&item.bytes, item.bytes.left);
    return choice_load(&item.field->type, &bits);
}

bool encoded_items_agree(encoded_item a, encoded_item b)
{
    const field_type *a_type = &a.field->type, *b_type = &b.field->type;
    if (a_type->choices && b_type->choices) {
        if (a_type->choices->is_flags && b_type->choices->is_flags)
            return flags_agree(a_type->choices, (uint64_t)load_choice(a), b_type->choices, (uint64_t)load_choice(b));
        return choices_agree(a_type->choices, load_choice(a), b_type->choices, load_choice(b));
    }
    if (a_type->base == b_type->base)
        return cursors_equal(a.bytes, b.bytes);
    if (!base_is_number(a_type->base) || !base_is_number(b_type->base))
        return false;
    uint64_t no_target;
    sheaf_value b_value = encoded_item_load(b, &no_target), converted = {.type = b_value.type};
    return number_store(encoded_item_load(a, &no_target), b_value.type, &converted.as) &&
           memcmp(&converted.as, &b_value.as, base_size(b_value.type)) == 0;
}
