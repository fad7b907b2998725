/* Paths as texts. No link is followed. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

#include <string.h>

/* Its length without trailing slashes; "/" keeps its own. */
static inline size_t path_trimmed_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return length;
}

/* A copy of that length. */
const char *path_trimmed(memory_arena *arena, const char *path);

/* The same, after the current folder if it is relative, so that a later change of that does not matter. */
const char *path_absolute(memory_arena *arena, const char *path);

#endif
