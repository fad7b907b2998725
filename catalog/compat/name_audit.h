/* The names of fields, members and choices. A document may skip releases, so a value has to land where it would have if
 * the document had been saved by each of them in turn. */
#ifndef CATALOG_COMPAT_NAME_AUDIT_H
#define CATALOG_COMPAT_NAME_AUDIT_H

#include "catalog/compat/audit.h"

/* One class or struct through the releases: the old one first, the new module last. */
typedef VECTOR(const sheaf_shape *) shape_history;

/* `direct` is the match of the first shape with the last. */
void audit_names(compat_audit *audit, field_site site, const shape_history *history, const shape_match *direct);

/* `what` names a field, a class or a choice of the new module. */
void remark_reused_name(compat_audit *audit, const char *class_name, const char *what, bool is_migrated);
void remark_unlisted_name(compat_audit *audit, const char *class_name, const char *what, const char *earlier_name);

/* Steps through the words of a `.was`. NULL after the last. */
const char *next_earlier_name(compat_audit *audit, const char **was);

#endif
