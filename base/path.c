#include "base/path.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

const char *path_trimmed(arena *pool, const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return arena_strndup(pool, path, length);
}

const char *path_absolute(arena *pool, const char *path)
{
    char here[PATH_MAX];
    path = path_trimmed(pool, path);
    return path[0] == '/' || !getcwd(here, sizeof here) ? path : arena_printf(pool, "%s/%s", here, path);
}
