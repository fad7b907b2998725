#include "base/tree.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct name_collector {
    memory_arena *arena;
    const char *prefix;
    name_list *names;
} name_collector;

static bool collect_name(void *context, int folder, const char *name)
{
    (void)folder;
    const name_collector *collector = context;
    memory_arena *arena = collector->arena;
    ARENA_PUSH(arena, *collector->names, arena_printf(arena, "%s%s", collector->prefix, name));
    if (arena->failed)
        errno = ENOMEM;
    return !arena->failed;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool tree_list(memory_arena *arena, int folder, const char *path, const char *prefix, name_list *names)
{
    *names = (name_list){0};
    name_collector collector = {arena, prefix, names};
    if (!tree_each_child(folder, path, collect_name, &collector) && errno != ENOENT)
        return false;
    if (names->count > 1)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    return true;
}
