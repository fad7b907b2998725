/* Compiling a module. A host that only wants source modules needs none of this: see sheaf_options.build_sources. */
#ifndef SHEAF_BUILD_H
#define SHEAF_BUILD_H

#include <sheaf/error.h>

SHEAF_BEGIN_DECLS

#define SHEAF_BUILD_FLAGS_FILE "compile_flags.txt" /* among the sources: further arguments, one to a line */

/* Compiles the C, C++ and object files that lie directly in `folder`, or the one file that it names, into the shared
 * object `output`. The environment's CC, CXX, CPPFLAGS, CFLAGS, CXXFLAGS and LDFLAGS count, split at spaces. `flags`
 * end in a NULL, and may be NULL. Sources that do not compile are a SHEAF_ERROR_UNRESOLVED. Either way `messages`,
 * which may be NULL, gets what the compiler said, in whole lines that are safe for a terminal, or NULL if nothing.
 * Release that with sheaf_free. */
bool sheaf_compile(const char *folder, const char *output, const char *const *flags, char **messages,
                   sheaf_error **error);

/* Whether sheaf_compile takes a file of this name. */
bool sheaf_is_source_name(const char *name);

SHEAF_END_DECLS

#endif
