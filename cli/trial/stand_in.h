/* What takes the application's place in a trial or a merge, since the application itself is never run. */
#ifndef CLI_TRIAL_STAND_IN_H
#define CLI_TRIAL_STAND_IN_H

#include <sheaf/sheaf.h>

/* Makes `entry` a host with the classes and fields of an executable, and none of its hooks, protocols or tables.
 * Release `entry->records` with free(). */
bool stand_in_read(sheaf_entry *entry, const char *executable, sheaf_error **error);

#endif
