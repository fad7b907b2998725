#include "cli/output/values.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct spelling {
    char text[32];
} spelling;

static spelling spell_real(double real, const sheaf_field *field)
{
    spelling out;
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
        if ((single ? strtof(out.text, NULL) : strtod(out.text, NULL)) == real)
            break;
    }
    return out;
}

static void say_quoted(style look, const char *text)
{
    say(look, "\"");
    while (*text) {
        size_t plain = strcspn(text, "\"\\");
        say(look, "%.*s", (int)plain, text);
        text += plain;
        if (*text)
            say(look, "\\%c", *text++);
    }
    say(look, "\"");
}

void say_value(style look, sheaf_value value, const sheaf_field *field)
{
    if (value.type == SHEAF_TYPE_BOOL)
        say(look, value.as.boolean ? "true" : "false");
    else if (value.type == SHEAF_TYPE_INT64)
        say(look, "%" PRId64, value.as.integer);
    else if (value.type == SHEAF_TYPE_UINT64)
        say(look, "%" PRIu64, value.as.natural);
    else if (value.type == SHEAF_TYPE_DOUBLE)
        say(look, "%s", spell_real(value.as.real, field).text);
    else if (value.type == SHEAF_TYPE_STRING && value.as.string)
        say_quoted(look, value.as.string);
    else if (value.type == SHEAF_TYPE_REF && value.as.object)
        say(look, "%s #%" PRIu64, sheaf_shape_name(sheaf_shape_of(value.as.object)), sheaf_id(value.as.object));
    else
        say(look, "null");
}

json_t *json_value(sheaf_value value, const sheaf_field *field)
{
    switch (value.type) {
    case SHEAF_TYPE_BOOL:
        return json_boolean(value.as.boolean);
    case SHEAF_TYPE_INT64:
        return json_integer(value.as.integer);
    case SHEAF_TYPE_UINT64:
        return value.as.natural > INT64_MAX ? json_sprintf("%" PRIu64, value.as.natural)
                                            : json_integer(value.as.integer);
    case SHEAF_TYPE_DOUBLE:
        return isfinite(value.as.real) ? json_real(strtod(spell_real(value.as.real, field).text, NULL))
                                       : json_string(spell_real(value.as.real, field).text);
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
