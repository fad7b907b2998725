/* Which of a plan's modules are loaded already. A loaded module will do if it is the same code and its imports were
 * filled from the very modules that the plan has now; otherwise a second one is loaded beside it. */
#ifndef LOADER_LOAD_REUSE_H
#define LOADER_LOAD_REUSE_H

#include "loader/load/load.h"

/* Gives each step without a module the loaded one that is exactly what was planned, if there is one. */
void load_reuse_modules(module_load *load);

#endif
