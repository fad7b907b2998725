/* What the options of a field or a class may say. */
#include "base/text.h"
#include "catalog/records/parser.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#define LARGEST_EXACT 9007199254740991.0 /* 2^53 - 1: a larger integer may have been rounded on its way to a double */

bool type_is_quantity(const field_type *type)
{
    return base_is_number(type->base) && type->base != SHEAF_TYPE_BOOL && !type->choices && !type->is_text;
}

static bool check_kinds(module_description *module, const sheaf_field *field)
{
    const field_type *type = &field->type;
    const field_notes *notes = &field->notes;
    bool is_ref = type->base == SHEAF_TYPE_REF, is_single = type->form == SHEAF_FORM_SINGLE;
    const struct {
        const char *option, *meant_for;
        bool is_given, is_allowed;
    } rules[] = {
        {".unit", "numbers", notes->unit[0], type_is_quantity(type) || (type->items && is_single)},
        {".min", "numbers", notes->min != -INFINITY, type_is_quantity(type)},
        {".max", "numbers", notes->max != INFINITY, type_is_quantity(type)},
        {".initial", "numbers and choices that are not in a SHEAF_ARRAY", notes->initial != 0,
         base_is_number(type->base) && !type->is_text && type->form != SHEAF_FORM_LIST},
        {".initial_text", "a string or a text", notes->initial_text[0], type->is_text || type_is_one_string(type)},
        {".owns", "references", notes->owns, is_ref},
        {".positional", "a SHEAF_ARRAY or a C array of references", notes->positional, is_ref && !is_single},
        {".numbers", "a SHEAF_CHOICE", notes->numbers[0], type->choices != NULL},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].is_given && !rules[i].is_allowed)
            return description_fault(module, "%s.%s has %s, which is only for %s; remove it", field->owner, field->name,
                                     rules[i].option, rules[i].meant_for);
    return true;
}

/* Flags are bits, so either sign will do for the highest. Gives the number that the member then holds. */
static double as_member_of_flags(double value, sheaf_type base)
{
    double span = ldexp(1, 8 * (int)base_size(base));
    if (value < 0 && value >= -span / 2)
        value = (double)flags_without_sign((int64_t)value, base);
    return !base_is_unsigned(base) && value >= span / 2 && value < span ? value - span : value;
}

static bool round_to_type(double *value, const field_type *type)
{
    if (base_is_real(type->base)) {
        if (isnan(*value) || (type->base == SHEAF_TYPE_FLOAT && isfinite(*value) && fabs(*value) > FLT_MAX))
            return false;
        *value = type->base == SHEAF_TYPE_FLOAT ? (float)*value : *value;
        return true;
    }
    if (!(fabs(*value) <= LARGEST_EXACT) || *value != (double)(int64_t)*value)
        return false;
    if (type->choices && type->choices->is_flags)
        *value = as_member_of_flags(*value, type->base);
    double span = type->base == SHEAF_TYPE_BOOL ? 2 : ldexp(1, 8 * (int)base_size(type->base));
    double lowest = type->base == SHEAF_TYPE_BOOL || base_is_unsigned(type->base) ? 0 : -span / 2;
    return *value >= lowest && *value < lowest + span;
}

static bool check_initial(module_description *module, sheaf_field *field)
{
    field_notes *notes = &field->notes;
    if (notes->initial == 0 && !base_is_real(field->type.base))
        notes->initial = 0; /* and not -0.0 */
    else if (!round_to_type(&notes->initial, &field->type))
        return description_fault(
            module, "the .initial of %s.%s does not fit its type, %s%s; change it, or set it in an init hook",
            field->owner, field->name, sheaf_type_name(field->type.base),
            base_is_integer(field->type.base) && base_size(field->type.base) == 8 ? " (up to 2^53)" : "");
    if (field->type.is_text && strlen(notes->initial_text) >= field->type.length)
        return description_fault(module, "the .initial_text of %s.%s and its NUL do not fit in %u bytes; shorten it",
                                 field->owner, field->name, field->type.length);
    return true;
}

/* Whether the text from `start` up to `end` is all of one decimal number, as old_number_name reads it. */
static bool read_number(const char *start, const char *end, int64_t *number)
{
    const char *digits = start + (*start == '-');
    if (digits >= end || strspn(digits, "0123456789") != (size_t)(end - digits))
        return false;
    errno = 0;
    *number = digits > start ? strtoll(start, NULL, 10) : (int64_t)strtoull(start, NULL, 10);
    return errno == 0;
}

static bool refuse_number(module_description *module, const sheaf_field *field, const char *word, size_t length,
                          const char *why)
{
    return description_fault(module, "the .numbers of %s.%s have \"%.*s\", %s", field->owner, field->name, (int)length,
                             word, why);
}

static bool check_numbers(module_description *module, const sheaf_field *field)
{
    const choice_set *set = field->type.choices;
    int64_t number = -1;
    size_t length, first_length;
    for (const char *rest = field->notes.numbers, *word; (word = words_next(&rest, &length));) {
        const char *equals = memchr(word, '=', length), *name = equals ? equals + 1 : word;
        number = (int64_t)((uint64_t)number + 1);
        if (equals && !read_number(word, equals, &number))
            return refuse_number(module, field, word, length, "which is malformed; write them as \"SINE SAW 7=NOISE\"");
        if (!choice_named(set, name, length - (size_t)(name - word)))
            return refuse_number(module, field, word, length, "which names none of its choices; use the present names");
        if (old_number_name(field->notes.numbers, number, &first_length) != name)
            return refuse_number(module, field, word, length, "whose number is taken; give each number one meaning");
        if (set->is_flags && __builtin_popcountll((uint64_t)number) != 1)
            return refuse_number(module, field, word, length,
                                 "whose number is not one bit; write flags as \"1=BOLD 2=ITALIC 4=WIDE\"");
    }
    return true;
}

bool check_options(module_description *module, sheaf_field *field)
{
    const field_notes *notes = &field->notes;
    if (!check_kinds(module, field))
        return false;
    if (notes->owns && field->type.weak)
        return description_fault(module, "%s.%s is both .owns and .weak; what it owns it keeps alive, so remove one",
                                 field->owner, field->name);
    if (!(notes->min <= notes->max) || notes->min == INFINITY || notes->max == -INFINITY)
        return description_fault(module, "no number lies between the .min and the .max of %s.%s; make .min the lower",
                                 field->owner, field->name);
    return check_initial(module, field) && check_numbers(module, field);
}

/* Whether a word before `word` in the list starts with the same `length` bytes. */
static bool comes_earlier(const char *list, const char *word, size_t length)
{
    size_t each_length;
    for (const char *each; (each = words_next(&list, &each_length)) && each != word;)
        if (each_length >= length && memcmp(each, word, length) == 0)
            return true;
    return false;
}

static bool check_version_list(module_description *module, const char *whose, const char *option, const char *list,
                               bool may_repeat)
{
    size_t length;
    for (const char *rest = list, *word; (word = words_next(&rest, &length));) {
        const char *at = memchr(word, '@', length);
        size_t name_length = at ? (size_t)(at - word) : 0;
        int64_t version;
        if (name_length == 0 || strcspn(word, "./,") < name_length || !read_number(at + 1, word + length, &version) ||
            version < 1 || version > UINT32_MAX)
            return description_fault(module, "the %s of %s has \"%.*s\"; write a class and its version, as \"Part@2\"",
                                     option, whose, (int)length, word);
        if (word_equal(word, name_length, whose))
            return description_fault(module, "the %s of %s names %s itself; it is only for other classes", option,
                                     whose, whose);
        if (!may_repeat && comes_earlier(list, word, name_length + 1))
            return description_fault(module, "the %s of %s names %.*s twice; give it one version", option, whose,
                                     (int)name_length, word);
    }
    return true;
}

bool check_version_lists(module_description *module, const raw_class *cls)
{
    return check_version_list(module, cls->info.name, ".reads", cls->reads, true) &&
           check_version_list(module, cls->info.name, ".joined", cls->joined, false);
}
