/* What becomes of the values of fields that keep their place, in old documents and in new ones. */
#ifndef CATALOG_COMPAT_TYPE_AUDIT_H
#define CATALOG_COMPAT_TYPE_AUDIT_H

#include "catalog/compat/audit.h"

void audit_types(compat_audit *audit, field_site site, const shape_match *match);

#endif
