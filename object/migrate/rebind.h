/* Finding and loading the classes for objects that are already in a document, and moving them there. */
#ifndef OBJECT_MIGRATE_REBIND_H
#define OBJECT_MIGRATE_REBIND_H

#include "object/migrate/migration.h"

/* For objects that are in their classes: sees to the obsolete ones, and leaves the binding's report with the document
 * or in the error. Frees the binding. */
bool doc_conclude_migration(sheaf_doc *doc, const migration_job *job, class_binding *bound, sheaf_error **error);

/* Migrates, and concludes. */
bool doc_migrate_bound(sheaf_doc *doc, migration_job job, class_binding *bound, sheaf_error **error);

/* The same, after binding the shapes of `job.objects` under the document's filter. It fills in the job's views, and
 * the request's manifest and filter. */
bool doc_rebind(sheaf_doc *doc, migration_job job, bind_request request, sheaf_error **error);

#endif
