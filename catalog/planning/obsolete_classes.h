/* Classes that have left their module because only a migration needs their objects. */
#ifndef CATALOG_PLANNING_OBSOLETE_CLASSES_H
#define CATALOG_PLANNING_OBSOLETE_CLASSES_H

#include "catalog/resolve/recorded_class.h"

/* Sets `is_obsolete` for each hole whose module is installed in a newer release, or has a declared heir, that lacks the
 * class, if a reference that is dropped or migrated may lead to it, perhaps through other such classes. Only the
 * objects can show whether anything else refers to it too. There is an outcome for each use. `serving` has the same, or
 * for a placeholder that of its ancestor, whose hook runs too. */
void find_obsolete_classes(catalog_resolver *resolver, const shape_use *uses, class_outcome *outcomes,
                           const class_outcome *serving, size_t count);

#endif
