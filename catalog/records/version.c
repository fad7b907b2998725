#include "catalog/records/version.h"

#include <inttypes.h>
#include <string.h>

enum {
    PARTS = 3,
    PART_DIGITS = 18
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Gives what follows the numbers. Those that are absent stay 0. */
static const char *read_numbers(const char *text, uint64_t numbers[PARTS])
{
    for (size_t part = 0; part < PARTS; part++) {
        for (size_t digits = 0; is_digit(*text) && digits < PART_DIGITS; digits++)
            numbers[part] = numbers[part] * 10 + (uint64_t)(*text++ - '0');
        if (part + 1 == PARTS || *text != '.' || !is_digit(text[1]))
            break;
        text++;
    }
    return text;
}

bool version_is_valid(const char *version)
{
    uint64_t numbers[PARTS] = {0};
    const char *rest = read_numbers(version, numbers);
    if (!is_digit(*version) || (*rest && *rest != '-' && *rest != '+'))
        return false;
    /* It becomes part of a package's name. */
    return rest[strspn(rest, "+-.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")] == '\0';
}

int sheaf_version_compare(const char *a, const char *b)
{
    uint64_t x[PARTS] = {0}, y[PARTS] = {0};
    a = read_numbers(a, x);
    b = read_numbers(b, y);
    for (size_t part = 0; part < PARTS; part++)
        if (x[part] != y[part])
            return x[part] < y[part] ? -1 : 1;
    if ((*a == '-') != (*b == '-'))
        return *a == '-' ? -1 : 1;
    return strverscmp(a, b);
}

bool version_is(const char *version, const char *wanted)
{
    return version_is_valid(wanted) && sheaf_version_compare(version, wanted) == 0;
}

const char *version_series(memory_arena *arena, const char *version, bool zero_is_a_major)
{
    uint64_t numbers[PARTS] = {0};
    read_numbers(version, numbers);
    if (numbers[0] > 0 || zero_is_a_major)
        return arena_printf(arena, "%" PRIu64 ".0.0", numbers[0]);
    if (numbers[1] > 0)
        return arena_printf(arena, "0.%" PRIu64 ".0", numbers[1]);
    return arena_printf(arena, "0.0.%" PRIu64, numbers[2]);
}

bool version_serves(const char *version, const char *compatible, const char *wanted)
{
    int order = sheaf_version_compare(wanted, version);
    return order == 0 || (order < 0 && sheaf_version_compare(compatible, wanted) <= 0);
}
