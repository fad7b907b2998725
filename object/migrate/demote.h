/* Demoting objects until every value fits, and every typed reference points at a struct of its type. */
#ifndef OBJECT_MIGRATE_DEMOTE_H
#define OBJECT_MIGRATE_DEMOTE_H

#include "object/migrate/migration_state.h"

/* Gives the owner of one move its next destination, if it has one, and sets `has_demoted`. */
bool migration_demote(doc_migration *migration, size_t index, sheaf_error **error);

/* The index of the first stored field whose values do not fit and are no hook's to see to, or the number of fields. */
size_t first_unfit_field(sheaf_doc *doc, const shape_match *match, const void *values);

/* Demotes whatever does not fit, says why in the report, and clears `has_demoted`. */
bool migration_demote_unfit(doc_migration *migration, sheaf_error **error);

#endif
