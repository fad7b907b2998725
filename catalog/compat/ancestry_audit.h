/* Ancestors that come and go, fields that move among them, and the hooks that this concerns. */
#ifndef CATALOG_COMPAT_ANCESTRY_AUDIT_H
#define CATALOG_COMPAT_ANCESTRY_AUDIT_H

#include "catalog/compat/name_audit.h"

/* `direct` is the match of the history's first shape with its last. */
void audit_ancestry(compat_audit *audit, const shape_history *history, const shape_match *direct);

/* The fields that a class gains, against the installed subclasses in other modules. */
void audit_foreign_subclasses(compat_audit *audit, const shape_match *match);

#endif
