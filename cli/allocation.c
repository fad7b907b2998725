#include "cli/allocation.h"

#include "cli/command.h"

#include <stdio.h>
#include <stdlib.h>

/* The memory to release when the command ends, the oldest first. */
static struct deferred_release {
    void *memory;
    void (*release)(void *memory);
} * deferred;
static size_t deferred_count;

void *check_allocation(void *memory)
{
    if (memory)
        return memory;
    fputs("sheaf: out of memory\n", stderr);
    exit(STATUS_TROUBLE);
}

void *free_at_exit(void *memory)
{
    PUSH(deferred, deferred_count, (struct deferred_release){check_allocation(memory), free});
    return memory;
}

void *give_back_at_exit(void *memory)
{
    PUSH(deferred, deferred_count, (struct deferred_release){check_allocation(memory), sheaf_free});
    return memory;
}

void release_deferred(void)
{
    while (deferred_count > 0) {
        deferred_count--;
        deferred[deferred_count].release(deferred[deferred_count].memory);
    }
    free(deferred);
    deferred = NULL;
}

char *vformat_new(const char *pattern, va_list arguments)
{
    char *text;
    if (vasprintf(&text, pattern, arguments) < 0)
        text = NULL;
    return check_allocation(text);
}

char *format_new(const char *pattern, ...)
{
    FORMATTED(text, pattern);
    return text;
}

const char *format(const char *pattern, ...)
{
    FORMATTED(text, pattern);
    return free_at_exit(text);
}

void *grow_by_one(void *items, size_t count, size_t item_size)
{
    bool full = (count & (count - 1)) == 0; /* the room doubles at each power of two */
    if (!full)
        return items;
    return check_allocation(reallocarray(items, count ? 2 * count : 1, item_size));
}
