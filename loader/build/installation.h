/* Where the rest of this copy of Sheaf is. A part is looked for from the library's own folder first, so that a staged
 * or moved installation works, and so does the build tree, which is laid out like one. */
#ifndef LOADER_BUILD_INSTALLATION_H
#define LOADER_BUILD_INSTALLATION_H

#include "base/arena.h"

const char *installed_library(memory_arena *arena);
const char *installed_headers(memory_arena *arena); /* the folder that holds sheaf/ */
const char *installed_trial_program(memory_arena *arena);

#endif
