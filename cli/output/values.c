#include "cli/output/values.h"

#include "cli/allocation.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct real_text {
    char text[40];
} real_text;

/* The fewest digits that read back as the same float or double. An unusual NaN shows its payload. */
static real_text spell_real(double real, const sheaf_field *field)
{
    real_text out;
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    uint64_t quiet = UINT64_C(1) << (DBL_MANT_DIG - 2), payload = bits & (2 * quiet - 1);
    if (isnan(real) && payload != quiet) {
        snprintf(out.text, sizeof out.text, "%snan(%#" PRIx64 ")", signbit(real) ? "-" : "", payload);
        return out;
    }
    bool single = sheaf_field_type(field) == SHEAF_TYPE_FLOAT;
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(out.text, sizeof out.text, "%.*g", digits, real);
        double read_back = single ? strtof(out.text, NULL) : strtod(out.text, NULL);
        if (read_back == real)
            break;
    }
    return out;
}

static void print_quoted(text_style style, const char *text)
{
    print_text(style, "\"");
    while (*text) {
        size_t plain = strcspn(text, "\"\\");
        print_text(style, "%.*s", (int)plain, text);
        text += plain;
        if (*text)
            print_text(style, "\\%c", *text++);
    }
    print_text(style, "\"");
}

static bool is_choice(sheaf_value value, const sheaf_field *field)
{
    return (value.type == SHEAF_TYPE_INT64 || value.type == SHEAF_TYPE_UINT64) && sheaf_field_enum_name(field);
}

/* Its name, or else its digits. Release it with free(). */
static char *spell_one_choice(sheaf_value value, const sheaf_field *field)
{
    const sheaf_choice *choice;
    for (size_t i = 0; (choice = sheaf_field_choice(field, i)); i++)
        if (choice->value == value.as.integer)
            return format_new("%s", choice->name);
    if (value.type == SHEAF_TYPE_UINT64)
        return format_new("%" PRIu64, value.as.natural);
    return format_new("%" PRId64, value.as.integer);
}

/* A negative number has no more bits than its type. */
static uint64_t bits_of(sheaf_value value, const sheaf_field *field)
{
    switch (sheaf_field_type(field)) {
    case SHEAF_TYPE_INT8:
        return (uint8_t)value.as.natural;
    case SHEAF_TYPE_INT16:
        return (uint16_t)value.as.natural;
    case SHEAF_TYPE_INT32:
        return (uint32_t)value.as.natural;
    default:
        return value.as.natural;
    }
}

/* The same, and for flags, that of each bit with spaces between. */
static char *spell_choice(sheaf_value value, const sheaf_field *field)
{
    if (!sheaf_field_is_flags(field))
        return spell_one_choice(value, field);
    char *names = check_allocation(strdup(""));
    for (uint64_t left = bits_of(value, field); left; left &= left - 1) {
        char *name = spell_one_choice(sheaf_uint(left & -left), field);
        char *longer = format_new("%s%s%s", names, names[0] ? " " : "", name);
        free(name);
        free(names);
        names = longer;
    }
    return names;
}

static void print_choice(text_style style, sheaf_value value, const sheaf_field *field)
{
    char *names = spell_choice(value, field);
    print_text(style, "%s", names[0] ? names : "(none)");
    free(names);
}

static json_t *json_choice(sheaf_value value, const sheaf_field *field)
{
    char *names = spell_choice(value, field);
    json_t *text = json_text(names);
    free(names);
    return text;
}

void print_value(text_style style, sheaf_value value, const sheaf_field *field)
{
    if (is_choice(value, field))
        print_choice(style, value, field);
    else if (value.type == SHEAF_TYPE_BOOL)
        print_text(style, value.as.boolean ? "true" : "false");
    else if (value.type == SHEAF_TYPE_INT64)
        print_text(style, "%" PRId64, value.as.integer);
    else if (value.type == SHEAF_TYPE_UINT64)
        print_text(style, "%" PRIu64, value.as.natural);
    else if (value.type == SHEAF_TYPE_DOUBLE)
        print_text(style, "%s", spell_real(value.as.real, field).text);
    else if (value.type == SHEAF_TYPE_STRING && value.as.string)
        print_quoted(style, value.as.string);
    else if (value.type == SHEAF_TYPE_REF && value.as.object)
        print_text(style, "%s #%" PRIu64, sheaf_shape_name(sheaf_shape_of(value.as.object)), sheaf_id(value.as.object));
    else
        print_text(style, "null");
}

json_t *json_value(sheaf_value value, const sheaf_field *field)
{
    if (is_choice(value, field))
        return json_choice(value, field);
    switch (value.type) {
    case SHEAF_TYPE_BOOL:
        return json_boolean(value.as.boolean);
    case SHEAF_TYPE_INT64:
        return json_integer(value.as.integer);
    case SHEAF_TYPE_UINT64:
        if (value.as.natural > INT64_MAX)
            return json_sprintf("%" PRIu64, value.as.natural);
        return json_integer(value.as.integer);
    case SHEAF_TYPE_DOUBLE:
        if (!isfinite(value.as.real))
            return json_string(spell_real(value.as.real, field).text);
        return json_real(strtod(spell_real(value.as.real, field).text, NULL));
    case SHEAF_TYPE_STRING:
        return json_text(value.as.string);
    default:
        return value.as.object ? json_pack("{so}", "ref", json_id(value.as.object)) : json_null();
    }
}

json_t *json_id(const void *object)
{
    return object ? json_sprintf("%" PRIu64, sheaf_id(object)) : json_null();
}
