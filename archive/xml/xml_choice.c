#include "archive/xml/xml_choice.h"

#include "archive/xml/xml_number.h"
#include "base/text.h"
#include "object/number.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t all_bits(sheaf_type base)
{
    return UINT64_MAX >> (64 - 8 * base_size(base));
}

/* Digits may be the name of another number. No name has a leading zero, so that tells them apart. */
static void print_unnamed(buffer *out, const choice_set *set, bool is_negative, uint64_t magnitude)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%s%" PRIu64, is_negative ? "-" : "", magnitude);
    buffer_puts(out, is_negative ? "-" : "");
    buffer_puts(out, choice_named(set, digits, (size_t)length) ? "0" : "");
    buffer_puts(out, digits + is_negative);
}

/* A name for no bit or for several is only read, since what it covers may change. */
static void print_flags(buffer *out, const choice_set *set, uint64_t bits)
{
    for (const sheaf_choice *flag = set->choices; bits && flag < set->choices + set->count; flag++) {
        if (!(bits & (uint64_t)flag->value) || __builtin_popcountll((uint64_t)flag->value) != 1)
            continue;
        bits &= ~(uint64_t)flag->value;
        xml_put_part(out, flag->name, 0, SIZE_MAX, XML_QUOTED);
        buffer_puts(out, bits ? " " : "");
    }
    if (bits)
        print_unnamed(out, set, false, bits);
}

void choice_print(buffer *out, const field_type *type, const void *value)
{
    sheaf_value number = value_load(type->base, value);
    if (type->choices->is_flags) {
        print_flags(out, type->choices, number.as.natural & all_bits(type->base));
        return;
    }
    const sheaf_choice *choice = choice_numbered(type->choices, number.as.integer);
    bool is_negative = number.type == SHEAF_TYPE_INT64 && number.as.integer < 0;
    if (choice)
        xml_put_part(out, choice->name, 0, SIZE_MAX, XML_QUOTED);
    else
        print_unnamed(out, type->choices, is_negative, is_negative ? -number.as.natural : number.as.natural);
}

bool choice_name_is_sound(const char *name)
{
    const char *digits = name + (name[0] == '-');
    bool has_leading_zero = digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9';
    return name[0] && !has_leading_zero && !strpbrk(name, " \n\t\r");
}

typedef struct wanted_choice {
    const choice_set *set;
    const char *name;
} wanted_choice;

static bool is_wanted(const void *value, const void *key)
{
    const sheaf_choice *choice = value;
    const wanted_choice *wanted = key;
    bool is_in_set = (uintptr_t)choice - (uintptr_t)wanted->set->choices < wanted->set->count * sizeof *choice;
    return is_in_set && text_equal(choice->name, wanted->name);
}

static const sheaf_choice *find_choice(const hash_map *names, const choice_set *set, const char *name)
{
    return hash_map_find(names, hash_text((uintptr_t)set->choices, name), is_wanted, &(wanted_choice){set, name});
}

bool choice_names_add(xml_in *in, hash_map *names, const choice_set *set)
{
    for (const sheaf_choice *choice = set->choices; choice < set->choices + set->count; choice++) {
        const sheaf_choice *earlier = find_choice(names, set, choice->name);
        if (earlier == choice)
            return true; /* the set was added before */
        if (earlier)
            return xml_fail(in, "%s has two choices named %s", set->name, choice->name);
        if (!hash_map_add(in->allocator, names, hash_text((uintptr_t)set->choices, choice->name), (void *)choice))
            return fail_memory(&in->error);
    }
    return true;
}

/* Flags are bits, so their numbers have no sign in any type. */
static bool fits(const field_type *type, uint64_t number)
{
    if (type->choices->is_flags)
        return number <= all_bits(type->base);
    return value_load(type->base, &number).as.natural == number;
}

static bool read_word(xml_in *in, const hash_map *names, const sheaf_field *field, const char *word, uint64_t *number)
{
    const field_type *type = &field->type;
    const sheaf_choice *choice = find_choice(names, type->choices, word);
    bool is_unsigned = type->choices->is_flags || base_is_unsigned(type->base);
    number_status status = NUMBER_OK;
    if (choice)
        *number = (uint64_t)choice->value;
    else
        status = number_parse(word, is_unsigned ? SHEAF_TYPE_UINT64 : SHEAF_TYPE_INT64, in->c_locale, number);
    if (status == NUMBER_MALFORMED)
        return xml_fail(in,
                        "the field %s has \"%.40s\", which is neither a name that its shape lists for %s nor a number",
                        field->name, word, type->choices->name);
    if (status != NUMBER_OK || !fits(type, *number))
        return xml_fail(in, "the field %s has %.40s, which is out of range for %s", field->name, word,
                        sheaf_type_name(type->base));
    return true;
}

bool choice_read(xml_in *in, const hash_map *names, const sheaf_field *field, char *text, void *value)
{
    uint64_t bits = 0;
    size_t count = 0;
    for (const char *word; (word = xml_next_word(&text)); count++) {
        uint64_t number = 0;
        if (!read_word(in, names, field, word, &number))
            return false;
        bits |= number;
    }
    if (count != 1 && !field->type.choices->is_flags)
        return xml_fail(in, "the field %s must be one name of %s", field->name, field->type.choices->name);
    memcpy(value, &bits, base_size(field->type.base));
    return true;
}
