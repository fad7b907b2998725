#include "cli/hint.h"

#include "cli/allocation.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum {
    LONGEST_NAME = 127
};

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The letters to add, drop, change or swap. Only the last three rows of the usual table are kept. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows[3][LONGEST_NAME + 1] = {0}, height = strlen(a), width = strlen(b);
    for (size_t i = 0; i <= height; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= width; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[height % 3][width];
}

void hint_consider(hint *nearest, const char *name)
{
    size_t length = strlen(nearest->typed);
    if (length > LONGEST_NAME || strlen(name) > LONGEST_NAME)
        return;
    size_t distance = edit_distance(nearest->typed, name);
    bool near = distance <= (length + 1) / 3 || (length >= 3 && strncasecmp(nearest->typed, name, length) == 0);
    if (near && (!nearest->best || distance < nearest->distance)) {
        nearest->best = name;
        nearest->distance = distance;
    }
}

const char *hint_text(const hint *nearest, const char *prefix)
{
    return nearest->best ? format("; did you mean \"%s%s\"?", prefix, nearest->best) : "";
}
