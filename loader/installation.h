/* Where the rest of this copy of Sheaf is. A part is looked for from the library's own folder first, so that a staged
 * or moved installation works, and so does the build tree, which is laid out like one. */
#ifndef LOADER_INSTALLATION_H
#define LOADER_INSTALLATION_H

#include "base/arena.h"

const char *installed_library(arena *pool);
const char *installed_headers(arena *pool); /* the folder that holds sheaf/ */
const char *installed_trial_program(arena *pool);

#endif
