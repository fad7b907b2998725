#include "object/changes/write_log.h"

#include <string.h>

typedef struct logged_bytes {
    struct logged_bytes *earlier;
    void *place;
    const char *copy;
    size_t size;
} logged_bytes;

const char *write_log_keep(write_log *log, void *place, size_t size)
{
    logged_bytes *entry = arena_new(&log->arena, 1, sizeof *entry);
    const char *copy = arena_copy(&log->arena, place, size, 1);
    if (!entry || !copy)
        return NULL;
    *entry = (logged_bytes){log->newest, place, copy, size};
    log->newest = entry;
    return copy;
}

void write_log_take_back(write_log *log, const logged_bytes *mark)
{
    for (; log->newest != mark; log->newest = log->newest->earlier)
        if (log->newest->size > 0)
            memcpy(log->newest->place, log->newest->copy, log->newest->size);
}

void write_log_clear(write_log *log)
{
    arena_free(&log->arena);
    *log = (write_log){.arena.allocator = log->arena.allocator};
}
