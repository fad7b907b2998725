/* Collecting findings. A failure to allocate is remembered until findings_finish. */
#ifndef CATALOG_REPORT_FINDINGS_H
#define CATALOG_REPORT_FINDINGS_H

#include "catalog/resolve/resolver.h"

struct sheaf_findings {
    memory_arena arena;
    VECTOR(sheaf_finding) items;
};

void findings_add(sheaf_findings *findings, sheaf_finding_kind kind, const char *subject,
                  const sheaf_module_info *const *modules, size_t module_count, const char *format, ...)
    __attribute__((format(printf, 6, 7)));

/* Moves them to the heap, and frees the resolver that they were worked out with. */
sheaf_findings *findings_finish(sheaf_findings *findings, catalog_resolver *resolver, sheaf_error **error);

#endif
