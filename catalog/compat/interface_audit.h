/* What becomes of subclasses, importers and hosts, by what the modules declare. */
#ifndef CATALOG_COMPAT_INTERFACE_AUDIT_H
#define CATALOG_COMPAT_INTERFACE_AUDIT_H

#include "catalog/compat/audit.h"

/* Against the audit's old release. */
void audit_declarations(compat_audit *audit);

/* How the new module would fare in a host, which has to be pinned. */
void audit_in_host(compat_audit *audit, const sheaf_module_info *host);

#endif
