/* Building and installing releases of the modules "synths" and "effects". */
#ifndef TESTS_HISTORY_RELEASES_H
#define TESTS_HISTORY_RELEASES_H

#include "tests/support/support.h"

/* One that is rebuilt has other bytes and the same classes. */
void build_release(const char *module, unsigned release, bool is_rebuilt);

/* Release 0 takes the module away. */
void install(const char *folder, const char *module, unsigned release, bool is_rebuilt);

/* It keeps journals. `counter` may be NULL. */
sheaf_runtime *runtime_for(const char *folder, counting_allocator *counter);

#endif
