/* What the user should know of a class that serves. */
#ifndef CATALOG_PLANNING_NOTICES_H
#define CATALOG_PLANNING_NOTICES_H

#include "catalog/resolve/recorded_class.h"

/* Gives the report's class at `index` its notices. `serving` is the outcome of the class itself, or of the ancestor
 * that serves its placeholders. */
void report_notices(catalog_resolver *resolver, sheaf_report *report, size_t index, const sheaf_shape *recorded,
                    const class_outcome *serving);

/* Why the recorded release of a level's module cannot open what the installed one saves, whatever the values; or NULL.
 * Stores that release. */
const char *lockout_reason(catalog_resolver *resolver, const class_outcome *serving, size_t level_index,
                           const sheaf_provider **locked_out);

#endif
