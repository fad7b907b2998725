/* Every number between the midpoints to a float's two neighbours reads back as that float. We scale that range
 * exactly to whole numbers of up to 19 digits, and drop digits for as long as one is left in it. */
#include "archive/xml/xml_decimal.h"

#include "archive/xml/xml_text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LIMBS = 28,      /* for 55 bits times 5^326, the most that a double needs */
    MOST_FIVES = 13, /* 5^13 fits in a limb */
    MOST_TWOS = 31,
    MOST_DIGITS = 19, /* that always fit in 64 bits */
    PLAIN_LEAST = -5, /* the places of the decimal point that are written without an exponent */
    PLAIN_MOST = 21
};

typedef struct big_number {
    uint32_t limbs[LIMBS];
    size_t count;
    bool inexact; /* a division has left a remainder */
} big_number;

static void multiply(big_number *number, uint32_t factor)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < number->count; i++, carry >>= 32) {
        carry += (uint64_t)number->limbs[i] * factor;
        number->limbs[i] = (uint32_t)carry;
    }
    if (carry)
        number->limbs[number->count++] = (uint32_t)carry;
}

static void divide(big_number *number, uint32_t divisor)
{
    uint64_t rest = 0;
    for (size_t i = number->count; i-- > 0; rest %= divisor) {
        rest = rest << 32 | number->limbs[i];
        number->limbs[i] = (uint32_t)(rest / divisor);
    }
    if (number->count > 2 && number->limbs[number->count - 1] == 0)
        number->count--;
    number->inexact |= rest != 0;
}

static uint32_t power_of_five(int exponent)
{
    uint32_t power = 1;
    for (int i = 0; i < MIN(exponent, MOST_FIVES); i++)
        power *= 5;
    return power;
}

/* value × 2^twos × 5^fives, rounded down. */
static uint64_t scale(uint64_t value, int twos, int fives, bool *inexact)
{
    big_number number = {.limbs = {(uint32_t)value, (uint32_t)(value >> 32)}, .count = 2};
    for (int left = fives; left > 0; left -= MOST_FIVES)
        multiply(&number, power_of_five(left));
    for (int left = twos; left > 0; left -= MOST_TWOS)
        multiply(&number, 1U << MIN(left, MOST_TWOS));
    for (int left = -fives; left > 0; left -= MOST_FIVES)
        divide(&number, power_of_five(left));
    for (int left = -twos; left > 0; left -= MOST_TWOS)
        divide(&number, 1U << MIN(left, MOST_TWOS));
    *inexact = number.inexact;
    return (uint64_t)number.limbs[1] << 32 | number.limbs[0];
}

static void insert(buffer *out, size_t at, const char *text, size_t size)
{
    size_t after = out->size - at;
    if (!buffer_extend(out, size))
        return;
    memmove(out->bytes + at + size, out->bytes + at, after);
    memcpy(out->bytes + at, text, size);
}

/* digits × 10^tens */
static void print_digits(buffer *out, uint64_t digits, int tens)
{
    size_t start = out->size;
    xml_put_natural(out, digits);
    if (out->failed)
        return;
    int count = (int)(out->size - start), point = count + tens;
    if (point < PLAIN_LEAST || point > PLAIN_MOST) {
        insert(out, start + 1, ".", count > 1);
        buffer_puts(out, point > 0 ? "e" : "e-");
        xml_put_natural(out, (uint64_t)abs(point - 1));
    } else if (point <= 0) {
        insert(out, start, "0.00000", (size_t)(2 - point));
    } else if (tens < 0) {
        insert(out, start + (size_t)point, ".", 1);
    } else {
        buffer_add(out, "00000000000000000000", (size_t)tens);
    }
}

void decimal_print(buffer *out, uint64_t mantissa, int exponent, bool close_below)
{
    /* The range is measured in quarters of the step between floats. `tens` is chosen so that a quarter becomes 10 to
     * 100 units, so at least one digit is dropped. */
    int quarter = exponent - 2;
    int tens = (int)floor(quarter * (M_LN2 / M_LN10)) - 1;
    bool ends_included = mantissa % 2 == 0; /* a midpoint rounds to the even neighbour */
    bool inexact;
    uint64_t low = scale(4 * mantissa - (close_below ? 1 : 2), quarter - tens, -tens, &inexact);
    low += inexact || !ends_included;
    uint64_t high = scale(4 * mantissa + 2, quarter - tens, -tens, &inexact);
    high -= !inexact && !ends_included;
    uint64_t digits = scale(4 * mantissa, quarter - tens, -tens, &inexact);

    uint64_t dropped = 0;
    for (; (low + 9) / 10 <= high / 10; tens++) {
        low = (low + 9) / 10;
        high /= 10;
        inexact |= dropped != 0;
        dropped = digits % 10;
        digits /= 10;
    }
    digits += dropped > 5 || (dropped == 5 && (inexact || digits % 2));
    print_digits(out, MIN(MAX(digits, low), high), tens);
}

static inline double power_of_a_half(int exponent)
{
    double power;
    memcpy(&power, &(uint64_t){(uint64_t)(DBL_MAX_EXP - 1 - exponent) << (DBL_MANT_DIG - 1)}, sizeof power);
    return power;
}

bool decimal_parse_short(const char *text, bool as_float, void *value)
{
#ifdef __SIZEOF_INT128__
    uint64_t digits = 0, divisor = 1;
    const char *next = text;
    for (; *next >= '0' && *next <= '9'; next++)
        digits = digits * 10 + (uint64_t)(*next - '0');
    size_t count = (size_t)(next - text);
    if (*next == '.')
        for (next++; *next >= '0' && *next <= '9'; next++, count++, divisor *= 10)
            digits = digits * 10 + (uint64_t)(*next - '0');
    if (*next || count > MOST_DIGITS || digits == 0)
        return false;
    /* The quotient gets 62 or 63 bits, and its last is set if there is a remainder. It then rounds to the same float
     * as the exact quotient. */
    int shift = 62 + __builtin_clzll(digits) - __builtin_clzll(divisor);
    __extension__ unsigned __int128 scaled = (unsigned __int128)digits << MAX(shift, 0);
    uint64_t quotient = (uint64_t)(scaled / divisor);
    quotient |= quotient * divisor != (uint64_t)scaled;
    if (shift < 0)
        return false;
    /* Both products are exact, and ldexp would be a call. */
    if (as_float)
        memcpy(value, &(float){(float)(int64_t)quotient * (float)power_of_a_half(shift)}, sizeof(float));
    else
        memcpy(value, &(double){(double)(int64_t)quotient * power_of_a_half(shift)}, sizeof(double));
    return true;
#else
    (void)text, (void)as_float, (void)value;
    return false;
#endif
}
