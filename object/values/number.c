#include "object/number.h"

#include "catalog/shape.h"

#include <math.h>
#include <string.h>

#define CONSTRUCTOR(name, Type, code, member)                     \
    sheaf_value name(Type value)                                  \
    {                                                             \
        return (sheaf_value){.type = (code), .as.member = value}; \
    }

CONSTRUCTOR(sheaf_bool, bool, SHEAF_TYPE_BOOL, boolean)
CONSTRUCTOR(sheaf_int, int64_t, SHEAF_TYPE_INT64, integer)
CONSTRUCTOR(sheaf_uint, uint64_t, SHEAF_TYPE_UINT64, natural)
CONSTRUCTOR(sheaf_double, double, SHEAF_TYPE_DOUBLE, real)
CONSTRUCTOR(sheaf_string, const char *, SHEAF_TYPE_STRING, string)
CONSTRUCTOR(sheaf_ref, void *, SHEAF_TYPE_REF, object)

enum {
    FLOAT_FRACTION_BITS = 23,
    EXTRA_FRACTION_BITS = 52 - FLOAT_FRACTION_BITS
};

static const uint32_t FLOAT_FRACTION = (1U << FLOAT_FRACTION_BITS) - 1;

/* The processor would make a signalling NaN quiet, so its bits are moved by hand. */
static double widen(const void *from)
{
    float narrow;
    uint32_t bits;
    memcpy(&narrow, from, sizeof narrow);
    memcpy(&bits, from, sizeof bits);
    if (!isnan(narrow))
        return narrow;
    uint64_t wide_bits =
        (uint64_t)(bits >> 31) << 63 | (uint64_t)0x7FF << 52 | (uint64_t)(bits & FLOAT_FRACTION) << EXTRA_FRACTION_BITS;
    double wide;
    memcpy(&wide, &wide_bits, sizeof wide);
    return wide;
}

/* False if the float is not the same number. */
static bool narrow(double wide, uint32_t *bits)
{
    float narrowed = (float)wide;
    memcpy(bits, &narrowed, sizeof *bits);
    if (!isnan(wide))
        return narrowed == wide;
    uint64_t wide_bits;
    memcpy(&wide_bits, &wide, sizeof wide_bits);
    *bits = (*bits & ~FLOAT_FRACTION) | ((uint32_t)(wide_bits >> EXTRA_FRACTION_BITS) & FLOAT_FRACTION);
    return wide_bits << (64 - EXTRA_FRACTION_BITS) == 0;
}

/* With a size that the compiler knows, it is one load. */
#define LOADED(Type, from) (*(Type *)memcpy(&(Type){0}, from, sizeof(Type)))

sheaf_value value_load(sheaf_type type, const void *from)
{
    switch (type) {
    case SHEAF_TYPE_BOOL:
        return sheaf_bool(LOADED(uint8_t, from) != 0);
    case SHEAF_TYPE_INT8:
        return sheaf_int(LOADED(int8_t, from));
    case SHEAF_TYPE_INT16:
        return sheaf_int(LOADED(int16_t, from));
    case SHEAF_TYPE_INT32:
        return sheaf_int(LOADED(int32_t, from));
    case SHEAF_TYPE_INT64:
        return sheaf_int(LOADED(int64_t, from));
    case SHEAF_TYPE_UINT8:
        return sheaf_uint(LOADED(uint8_t, from));
    case SHEAF_TYPE_UINT16:
        return sheaf_uint(LOADED(uint16_t, from));
    case SHEAF_TYPE_UINT32:
        return sheaf_uint(LOADED(uint32_t, from));
    case SHEAF_TYPE_UINT64:
        return sheaf_uint(LOADED(uint64_t, from));
    case SHEAF_TYPE_FLOAT:
        return sheaf_double(widen(from));
    case SHEAF_TYPE_DOUBLE:
        return sheaf_double(LOADED(double, from));
    case SHEAF_TYPE_STRING:
        return sheaf_string(LOADED(const char *, from));
    case SHEAF_TYPE_REF:
        return sheaf_ref(LOADED(void *, from));
    default:
        return (sheaf_value){.type = type};
    }
}

/* Gives a number as an int64 if it is negative, else as a uint64. False if it is no such integer. */
static bool as_integer(sheaf_value number, sheaf_value *integer)
{
    double real = number.as.real;
    switch (number.type) {
    case SHEAF_TYPE_BOOL:
        *integer = sheaf_uint(number.as.boolean);
        return true;
    case SHEAF_TYPE_INT64:
    case SHEAF_TYPE_UINT64:
        *integer = number.type == SHEAF_TYPE_INT64 && number.as.integer < 0 ? number : sheaf_uint(number.as.natural);
        return true;
    case SHEAF_TYPE_DOUBLE:
        if (!(real >= -0x1p63 && real < 0x1p64) || real != trunc(real) || (real == 0 && signbit(real)))
            return false;
        *integer = real < 0 ? sheaf_int((int64_t)real) : sheaf_uint((uint64_t)real);
        return true;
    default:
        return false;
    }
}

static bool integer_fits(sheaf_value integer, sheaf_type type)
{
    unsigned spare = 64 - 8 * (unsigned)base_size(type);
    bool is_signed = type >= SHEAF_TYPE_INT8 && type <= SHEAF_TYPE_INT64;
    if (integer.type == SHEAF_TYPE_INT64)
        return is_signed && integer.as.integer >= INT64_MIN >> spare;
    return integer.as.natural <= (type == SHEAF_TYPE_BOOL ? 1 : UINT64_MAX >> (spare + is_signed));
}

/* False if no double is exactly that number. */
static bool as_real(sheaf_value number, double *real)
{
    if (number.type == SHEAF_TYPE_DOUBLE) {
        *real = number.as.real;
        return true;
    }
    sheaf_value integer, back;
    if (!as_integer(number, &integer))
        return false;
    *real = integer.type == SHEAF_TYPE_INT64 ? (double)integer.as.integer : (double)integer.as.natural;
    if (!as_integer(sheaf_double(*real), &back))
        return false;
    return back.as.natural == integer.as.natural;
}

static bool store_integer(sheaf_value number, sheaf_type type, void *to)
{
    sheaf_value integer;
    if (!as_integer(number, &integer))
        return false;
    if (!integer_fits(integer, type))
        return false;
    if (to)
        memcpy(to, &integer.as, base_size(type));
    return true;
}

static bool store_float(double real, void *to)
{
    uint32_t bits;
    if (!narrow(real, &bits))
        return false;
    if (to)
        memcpy(to, &bits, sizeof bits);
    return true;
}

bool number_store(sheaf_value number, sheaf_type type, void *to)
{
    if (type < SHEAF_TYPE_FLOAT)
        return store_integer(number, type, to);
    double real;
    if (!as_real(number, &real))
        return false;
    if (type == SHEAF_TYPE_FLOAT)
        return store_float(real, to);
    if (to)
        memcpy(to, &real, sizeof real);
    return true;
}
