#include "base/path.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

const char *path_trimmed(memory_arena *arena, const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return arena_strndup(arena, path, length);
}

const char *path_absolute(memory_arena *arena, const char *path)
{
    char here[PATH_MAX];
    path = path_trimmed(arena, path);
    return path[0] == '/' || !getcwd(here, sizeof here) ? path : arena_printf(arena, "%s/%s", here, path);
}
