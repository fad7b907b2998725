#include "catalog/field_type.h"

#include "base/text.h"
#include "catalog/shape.h"

#include <stdlib.h>

typedef enum number_kind {
    NO_NUMBER,
    TRUTH,
    SIGNED,
    UNSIGNED,
    REAL
} number_kind;

static const struct {
    char name[8];
    size_t size;
    number_kind kind;
} bases[] = {
    [SHEAF_TYPE_BOOL] = {"bool", 1, TRUTH},
    [SHEAF_TYPE_INT8] = {"int8", 1, SIGNED},
    [SHEAF_TYPE_INT16] = {"int16", 2, SIGNED},
    [SHEAF_TYPE_INT32] = {"int32", 4, SIGNED},
    [SHEAF_TYPE_INT64] = {"int64", 8, SIGNED},
    [SHEAF_TYPE_UINT8] = {"uint8", 1, UNSIGNED},
    [SHEAF_TYPE_UINT16] = {"uint16", 2, UNSIGNED},
    [SHEAF_TYPE_UINT32] = {"uint32", 4, UNSIGNED},
    [SHEAF_TYPE_UINT64] = {"uint64", 8, UNSIGNED},
    [SHEAF_TYPE_FLOAT] = {"float", 4, REAL},
    [SHEAF_TYPE_DOUBLE] = {"double", 8, REAL},
    [SHEAF_TYPE_STRING] = {"string", sizeof(char *), NO_NUMBER},
    [SHEAF_TYPE_REF] = {"ref", sizeof(void *), NO_NUMBER},
    [SHEAF_TYPE_STRUCT] = {"struct", 0, NO_NUMBER},
};

field_type type_single(sheaf_type base)
{
    return (field_type){.base = base, .form = SHEAF_FORM_SINGLE, .length = 1, .target = {"", "", ""}};
}

bool type_set_extents(field_type *type, const uint32_t *extents, uint32_t rank)
{
    if (rank == 0 || rank > TYPE_MAX_RANK)
        return false;
    uint64_t length = 1;
    for (uint32_t i = 0; i < TYPE_MAX_RANK; i++) {
        type->extents[i] = i < rank ? extents[i] : 0;
        length *= i < rank ? extents[i] : 1;
        if (length == 0 || length > SHAPE_MAX_SIZE)
            return false;
    }
    type->form = SHEAF_FORM_FIXED;
    type->rank = rank;
    type->length = (uint32_t)length;
    return true;
}

const char *sheaf_type_name(sheaf_type type)
{
    return bases[type < COUNT_OF(bases) ? type : 0].name;
}

sheaf_type base_named(const char *name)
{
    for (sheaf_type base = SHEAF_TYPE_BOOL; base < COUNT_OF(bases); base++)
        if (text_equal(bases[base].name, name))
            return base;
    return 0;
}

size_t base_size(sheaf_type base)
{
    return bases[base].size;
}

bool base_is_number(sheaf_type base)
{
    return base < COUNT_OF(bases) && bases[base].kind != NO_NUMBER;
}

bool base_is_integer(sheaf_type base)
{
    return bases[base].kind == SIGNED || bases[base].kind == UNSIGNED;
}

bool base_is_unsigned(sheaf_type base)
{
    return bases[base].kind == UNSIGNED;
}

bool base_is_real(sheaf_type base)
{
    return bases[base].kind == REAL;
}

bool base_always_fits(sheaf_type from, sheaf_type to)
{
    if (from == to || from == SHEAF_TYPE_BOOL)
        return true;
    if (to == SHEAF_TYPE_BOOL || (base_is_real(from) && !base_is_real(to)))
        return false;
    return base_size(to) > base_size(from) && (base_is_unsigned(from) || !base_is_unsigned(to));
}

size_t type_value_size(const field_type *type)
{
    return type->items ? type->items->size : base_size(type->base);
}

size_t type_value_alignment(const field_type *type)
{
    return type->items ? type->items->alignment : base_size(type->base);
}

void type_describe(const field_type *type, buffer *out)
{
    if (type->form == SHEAF_FORM_LIST)
        buffer_puts(out, "list of ");
    if (type->items)
        buffer_puts(out, sheaf_shape_name(type->items));
    else if (type->choices)
        buffer_printf(out, "%s %s", type->choices->is_flags ? "flags" : "choice", type->choices->name);
    else
        buffer_puts(out, type->is_text ? "text" : sheaf_type_name(type->base));
    for (uint32_t i = 0; i < type->rank; i++)
        buffer_printf(out, "[%u]", type->extents[i]);
    if (type->target.name[0])
        buffer_printf(out, " to %s", type->target.name);
}

/* Steps through words such as "SINE SAW 7=NOISE". One without a number follows the one before it, as in an enum. */
static const char *next_old_number(const char **numbers, int64_t *number, size_t *length)
{
    const char *word = words_next(numbers, length);
    if (!word)
        return NULL;
    const char *equals = memchr(word, '=', *length);
    if (!equals) {
        *number = (int64_t)((uint64_t)*number + 1);
        return word;
    }
    *number = word[0] == '-' ? strtoll(word, NULL, 10) : (int64_t)strtoull(word, NULL, 10);
    *length -= (size_t)(equals + 1 - word);
    return equals + 1;
}

const char *old_number_name(const char *numbers, int64_t number, size_t *length)
{
    int64_t each = -1;
    for (const char *name; (name = next_old_number(&numbers, &each, length));)
        if (each == number)
            return name;
    return NULL;
}

bool old_number_of(const char *numbers, const sheaf_choice *choice, int64_t *number)
{
    size_t length;
    *number = -1;
    for (const char *name; (name = next_old_number(&numbers, number, &length));)
        if (word_equal(name, length, choice->name))
            return true;
    return false;
}
