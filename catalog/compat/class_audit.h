/* What becomes of documents, as the resolver itself finds with the new module in the old one's place. */
#ifndef CATALOG_COMPAT_CLASS_AUDIT_H
#define CATALOG_COMPAT_CLASS_AUDIT_H

#include "catalog/compat/audit.h"

/* An earlier release, with a resolver in which it is pinned. */
typedef struct earlier_release {
    const sheaf_module_info *module;
    catalog_resolver *resolver;
} earlier_release;

/* The classes of the first of `count` releases. The others are those that came after it, in their order. */
void audit_classes(compat_audit *audit, const earlier_release *releases, size_t count);

/* The classes of one document. */
void audit_manifest(compat_audit *audit, const sheaf_manifest *manifest);

#endif
