/* Putting new objects in the place of old ones, all or none. */
#ifndef OBJECT_MIGRATE_MOVE_H
#define OBJECT_MIGRATE_MOVE_H

#include "object/migrate/migration_state.h"

/* If hooks refuse, it demotes their objects, or with `demotes_whole_layouts` all objects of those layouts, which sets
 * `has_demoted`. Then, and if it fails, the document is as it was. */
bool migration_move(doc_migration *migration, bool demotes_whole_layouts, sheaf_error **error);

#endif
