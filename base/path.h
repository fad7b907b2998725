/* Paths as texts. No link is followed. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

/* Without trailing slashes. */
const char *path_trimmed(memory_arena *arena, const char *path);

/* The same, and so that a later change of the current folder does not matter. */
const char *path_absolute(memory_arena *arena, const char *path);

#endif
