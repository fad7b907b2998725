/* Numbers as SVG spells them: with a point, whichever locale the program or one of its modules has chosen. */
#include "app.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous)
{
    freelocale(uselocale(previous));
}

bool number_read(const char **text, double *number)
{
    const char *start = *text + strspn(*text, DOODLE_SPACES);
    char *end;
    locale_t previous = enter_c_locale();
    *number = strtod(start, &end);
    leave_c_locale(previous);
    if (end == start || !isfinite(*number))
        return false;
    /* strtod also takes "0x10" and "1.", which SVG does not. */
    for (const char *at = start; at < end; at++)
        if (!strchr("0123456789+-.eE", *at) || (*at == '.' && (at[1] < '0' || at[1] > '9')))
            return false;
    *text = end + strspn(end, DOODLE_SPACES);
    return true;
}

/* With no more digits than it takes to read the same number back. */
void number_write(double number, FILE *out)
{
    char text[32];
    locale_t previous = enter_c_locale();
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    leave_c_locale(previous);
    fputs(text, out);
}

static const Numbers numbers = {.read = number_read, .write = number_write};
SHEAF_EXPORT(Numbers, numbers);
