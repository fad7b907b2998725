/* The objects of obsolete classes, which a migration leaves as placeholders for its hooks to read. */
#ifndef OBJECT_MIGRATE_OBSOLETE_H
#define OBJECT_MIGRATE_OBSOLETE_H

#include "catalog/plan.h"
#include "object/migrate/migration.h"
#include "object/stored/stored_view.h"

/* For after the job. A class becomes `missing` in the report if the root, or an object of another class, still holds
 * one of its objects. On opening, those that nothing holds are destroyed; otherwise the program may have their
 * addresses, and they are left to a collection. Fails only without memory. */
bool obsolete_objects_discard(sheaf_doc *doc, const migration_job *job, sheaf_report *report, sheaf_error **error);

/* Tells the plan's report the same before any migration, taking it that hooks let go of whatever they could. The plan
 * is for the manifest of `views`. */
bool obsolete_objects_check(sheaf_doc *doc, view_set *views, const load_plan *plan, sheaf_error **error);

#endif
