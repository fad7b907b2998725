#include "archive/xml/xml_number.h"

#include "archive/xml/xml_decimal.h"
#include "base/text.h"
#include "catalog/shape.h"
#include "object/number.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Floats are only ever handled as bits, since arithmetic would quiet a signalling NaN. */
typedef struct real_format {
    size_t size;
    int fraction_bits, bias;
    uint64_t sign, infinity, quiet; /* masks; the last is the highest bit of the fraction */
} real_format;

static const real_format *format_of(sheaf_type type)
{
    static const real_format narrow = {4, 23, 127, 0x80000000, 0x7F800000, 0x400000};
    static const real_format wide = {8, 52, 1023, 0x8000000000000000, 0x7FF0000000000000, 0x8000000000000};
    return type == SHEAF_TYPE_FLOAT ? &narrow : &wide;
}

static void print_real(buffer *out, const real_format *format, const void *value)
{
    uint64_t bits = 0;
    memcpy(&bits, value, format->size);
    if (bits & format->sign)
        buffer_puts(out, "-");
    bits &= ~format->sign;
    uint64_t implicit_bit = 2 * format->quiet, fraction = bits & (implicit_bit - 1);
    int exponent = (int)(bits >> format->fraction_bits);
    if (bits == 0)
        buffer_puts(out, "0");
    else if (bits < format->infinity)
        decimal_print(out, exponent ? implicit_bit | fraction : fraction,
                      MAX(exponent, 1) - format->bias - format->fraction_bits, fraction == 0 && exponent > 1);
    else if (fraction == 0 || fraction == format->quiet)
        buffer_puts(out, fraction ? "nan" : "inf");
    else
        buffer_printf(out, "nan(0x%" PRIx64 ")", fraction);
}

void number_print(buffer *out, sheaf_type type, const void *value)
{
    if (type == SHEAF_TYPE_FLOAT || type == SHEAF_TYPE_DOUBLE) {
        print_real(out, format_of(type), value);
    } else if (type == SHEAF_TYPE_BOOL) {
        buffer_puts(out, *(const uint8_t *)value ? "true" : "false");
    } else {
        sheaf_value number = value_load(type, value);
        bool negative = number.type == SHEAF_TYPE_INT64 && number.as.integer < 0;
        if (negative)
            buffer_puts(out, "-");
        xml_put_natural(out, negative ? -number.as.natural : number.as.natural);
    }
}

/* Reads the bits of a NaN, which follow "nan(0x". strtod would always set the quiet bit. */
static number_status parse_payload(const char *digits, const real_format *format, locale_t c_locale, uint64_t *bits)
{
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (count == 0 || !text_equal(digits + count, ")"))
        return NUMBER_MALFORMED;
    uint64_t fraction = strtoull_l(digits, NULL, 16, c_locale);
    *bits = format->infinity | fraction;
    return fraction > 0 && fraction < 2 * format->quiet ? NUMBER_OK : NUMBER_OUT_OF_RANGE;
}

static number_status parse_magnitude(const char *text, const real_format *format, locale_t c_locale, uint64_t *bits)
{
    if (*text != '.' && (*text < '0' || *text > '9')) {
        if (strncasecmp_l(text, "nan(0x", 6, c_locale) == 0)
            return parse_payload(text + 6, format, c_locale, bits);
        bool is_nan = strcasecmp_l(text, "nan", c_locale) == 0;
        *bits = format->infinity | (is_nan ? format->quiet : 0);
        return is_nan || strcasecmp_l(text, "inf", c_locale) == 0 ? NUMBER_OK : NUMBER_MALFORMED;
    }
    if (decimal_parse_short(text, format->size == sizeof(float), bits))
        return NUMBER_OK;
    char *end;
    errno = 0;
    if (format->size == sizeof(float))
        memcpy(bits, &(float){strtof_l(text, &end, c_locale)}, sizeof(float));
    else
        memcpy(bits, &(double){strtod_l(text, &end, c_locale)}, sizeof(double));
    if (*end)
        return NUMBER_MALFORMED;
    /* Subnormals set ERANGE too. */
    return errno == ERANGE && (*bits == 0 || *bits == format->infinity) ? NUMBER_OUT_OF_RANGE : NUMBER_OK;
}

static number_status parse_integer(const char *digits, bool negative, sheaf_type type, void *value)
{
    sheaf_value number = {.type = negative ? SHEAF_TYPE_INT64 : SHEAF_TYPE_UINT64};
    number_status status = xml_parse_natural(digits, &number.as.natural);
    if (status != NUMBER_OK)
        return status;
    if (negative && number.as.natural > (uint64_t)INT64_MAX + 1)
        return NUMBER_OUT_OF_RANGE;
    if (negative)
        number.as.natural = -number.as.natural;
    if (!number_store(number, type, value))
        return NUMBER_OUT_OF_RANGE;
    return NUMBER_OK;
}

number_status number_parse(const char *text, sheaf_type type, locale_t c_locale, void *value)
{
    if (type == SHEAF_TYPE_BOOL) {
        *(bool *)value = text_equal(text, "true");
        return *(bool *)value || text_equal(text, "false") ? NUMBER_OK : NUMBER_MALFORMED;
    }
    bool negative = *text == '-';
    if (negative || *text == '+')
        text++;
    if (type != SHEAF_TYPE_FLOAT && type != SHEAF_TYPE_DOUBLE)
        return parse_integer(text, negative, type, value);
    const real_format *format = format_of(type);
    uint64_t bits = 0;
    number_status status = parse_magnitude(text, format, c_locale, &bits);
    bits |= negative ? format->sign : 0;
    memcpy(value, &bits, format->size);
    return status;
}

const char *number_how_to_write(sheaf_type type)
{
    if (type == SHEAF_TYPE_BOOL)
        return "true or false";
    return base_is_integer(type) ? "a whole number" : "a number such as 1.5 or 2e-3";
}

bool number_read(xml_in *in, const char *part, const char *name, const char *text, sheaf_type type, void *value)
{
    number_status status = number_parse(text, type, in->c_locale, value);
    if (status == NUMBER_MALFORMED)
        return xml_fail(in, "%s %s is \"%.40s\", but must be %s", part, name, text, number_how_to_write(type));
    if (status != NUMBER_OK)
        return xml_fail(in, "%s %s is %.40s, which is out of range for %s", part, name, text, sheaf_type_name(type));
    return true;
}
