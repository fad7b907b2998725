/* Scripts that start an application, and are easily taken for its executable. */
#ifndef CATALOG_RECORDS_LAUNCHER_H
#define CATALOG_RECORDS_LAUNCHER_H

#include "base/error.h"

bool launcher_is_script(int descriptor);

/* Says that it is a script, and names the application that it starts if that can be seen. Nothing runs. */
bool launcher_fail(const char *script, sheaf_error **error);

#endif
