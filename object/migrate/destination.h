/* Which classes the objects of a variant can get, in what layouts, and how their values get there. Each destination is
 * examined only when some object comes to need it. Both functions set `is_unresolved` if they arrive at a placeholder
 * where the job allows none. */
#ifndef OBJECT_MIGRATE_DESTINATION_H
#define OBJECT_MIGRATE_DESTINATION_H

#include "object/migrate/migration_state.h"

/* Fills in the list as far as its `best_level`. */
bool destinations_start(doc_migration *migration, destination_list *destinations, const view_variant *variant,
                        size_t shape_index, sheaf_error **error);

/* Lowers `*level`, which is above 0, to the next that can be used. Level 0 always can. */
bool destinations_step_down(doc_migration *migration, destination_list *destinations, uint16_t *level,
                            sheaf_error **error);

#endif
