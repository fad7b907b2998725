/* What a program passes that may come from older or newer headers than this library's. */
#ifndef BASE_ARGUMENTS_H
#define BASE_ARGUMENTS_H

#include "base/error.h"

/* Copies a public struct of type `type_name`, which may be NULL. Members that the program's version lacks become zero.
 * One that this library lacks has to be zero, since ignoring it would do something else than was asked. */
bool read_sized_struct(void *ours, size_t our_size, const void *theirs, size_t their_size, const char *type_name,
                       sheaf_error **error);

/* Fails if `flags` has a bit that `known` lacks. `prefix` is that of their names, such as "SHEAF_SAVE_". */
bool check_flags(unsigned flags, unsigned known, const char *prefix, sheaf_error **error);

#endif
