#include "cli/allocation.h"

#include "cli/command.h"

#include <stdio.h>
#include <stdlib.h>

static void **kept;
static size_t kept_count;

void *need(void *memory)
{
    if (memory)
        return memory;
    fputs("sheaf: out of memory\n", stderr);
    exit(STATUS_TROUBLE);
}

void *keep(void *memory)
{
    return PUSH(kept, kept_count, need(memory));
}

void release_kept(void)
{
    while (kept_count > 0)
        free(kept[--kept_count]);
    free(kept);
    kept = NULL;
}

char *format_list(const char *pattern, va_list arguments)
{
    char *text;
    return need(vasprintf(&text, pattern, arguments) < 0 ? NULL : text);
}

char *format_new(const char *pattern, ...)
{
    FORMATTED(text, pattern);
    return text;
}

const char *format(const char *pattern, ...)
{
    FORMATTED(text, pattern);
    return keep(text);
}

void *grow(void *items, size_t count, size_t item_size)
{
    bool full = (count & (count - 1)) == 0; /* the room doubles at each power of two */
    return full ? need(reallocarray(items, count ? 2 * count : 1, item_size)) : items;
}
