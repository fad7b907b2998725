#include "base/path.h"

#include <limits.h>
#include <unistd.h>

const char *path_trimmed(memory_arena *arena, const char *path)
{
    return arena_strndup(arena, path, path_trimmed_length(path));
}

const char *path_absolute(memory_arena *arena, const char *path)
{
    char here[PATH_MAX];
    path = path_trimmed(arena, path);
    if (path[0] == '/' || !getcwd(here, sizeof here))
        return path;
    return arena_printf(arena, "%s/%s", here, path);
}
