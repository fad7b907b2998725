/* Collecting findings. Zeroed ones are empty. A failure to allocate is remembered in their arena. */
#ifndef CATALOG_FINDINGS_H
#define CATALOG_FINDINGS_H

#include "base/arena.h"
#include "base/error.h"
#include "base/vector.h"

#include <sheaf/catalog.h>

struct sheaf_findings {
    memory_arena arena;
    VECTOR(sheaf_finding) items;
};

/* A finding about modules. */
void findings_add(sheaf_findings *findings, sheaf_finding_kind kind, const char *subject,
                  const sheaf_module_info *const *modules, size_t module_count, const char *format, ...)
    __attribute__((format(printf, 6, 7)));

/* One about a part of a document. `object` is an id, or 0. */
void findings_add_in_document(sheaf_findings *findings, sheaf_finding_kind kind, const char *subject, uint64_t object,
                              const char *format, ...) __attribute__((format(printf, 5, 6)));

/* Adds those that tell of a loss. Nothing that is found out later can undo one. */
void findings_copy_losses(sheaf_findings *findings, const sheaf_findings *earlier);

/* Moves them to the heap, for sheaf_findings_free. Fails if memory has run out. They are empty afterwards. */
sheaf_findings *findings_finish(sheaf_findings *findings, sheaf_error **error);

void findings_clear(sheaf_findings *findings);

#endif
