/* Nothing refers to a declaration, so a linker would take none from a static library. */
#ifndef LOADER_BUILD_STATIC_LIBRARIES_H
#define LOADER_BUILD_STATIC_LIBRARIES_H

#include "loader/build/compiler.h"

bool is_static_library_name(const char *name);

/* Has the linker's command take the whole of each that has declarations, once. It knows those that the command names by
 * their paths, or by -l within its -L folders. */
void link_declaring_libraries_whole(module_build *build);

#endif
