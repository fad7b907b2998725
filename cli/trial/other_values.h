/* Giving a field other values than it has, to see what depends on them. */
#ifndef CLI_TRIAL_OTHER_VALUES_H
#define CLI_TRIAL_OTHER_VALUES_H

#include <sheaf/sheaf.h>

/* As far as the field takes them. Numbers stay within its range, and an empty list gets two items. References get
 * `target`; with NULL, they and their lists are left alone. */
void give_other_values(void *object, const sheaf_field *field, void *target);

#endif
