/* Which Sheaf this is. The macros tell of the headers, and the calls of the library that the program runs with. */
#ifndef SHEAF_VERSION_H
#define SHEAF_VERSION_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

#define SHEAF_VERSION "0.2.0"

/* For comparing, as in `#if SHEAF_VERSION_NUMBER >= SHEAF_MAKE_VERSION(0, 2, 0)`. */
#define SHEAF_VERSION_NUMBER SHEAF_MAKE_VERSION(0, 2, 0)
#define SHEAF_MAKE_VERSION(major, minor, patch) (1000000 * (major) + 1000 * (minor) + (patch))

/* The library's SHEAF_VERSION. */
const char *sheaf_version(void);

/* The library's SHEAF_VERSION_NUMBER. */
unsigned sheaf_version_number(void);

SHEAF_END_DECLS

#endif
