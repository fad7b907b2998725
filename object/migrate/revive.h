/* Finding and loading the classes for objects that are already in a document, and moving them there. */
#ifndef OBJECT_MIGRATE_REVIVE_H
#define OBJECT_MIGRATE_REVIVE_H

#include "object/migrate/migration.h"

static inline bool layout_is_in_use(const object_layout *kind)
{
    return kind->slabs.count > 0 && !kind->original;
}

/* Migrates, and leaves the binding's report with the document or in the error. Frees the binding. */
bool doc_migrate_bound(sheaf_doc *doc, migration_job job, binding *bound, sheaf_error **error);

/* The same, after binding the layouts of `job.objects` under the document's filter. */
bool doc_revive(sheaf_doc *doc, migration_job job, bind_request request, sheaf_error **error);

#endif
