/* How the values of objects that were stored in one shape get into one layout. */
#ifndef OBJECT_MIGRATE_ARRIVAL_H
#define OBJECT_MIGRATE_ARRIVAL_H

#include "catalog/match.h"
#include "object/heap/layout.h"

typedef struct arrival_plan {
    const shape_match *known; /* into the class's struct, or NULL */
    shape_match copies;       /* into the fields after it */
    struct full_arrival *full_lists;
    size_t full_list_count;
    const sheaf_field **defaults; /* the class's fields that were not stored */
    size_t default_count;
} arrival_plan;

/* `known` leads into the class's struct, and is NULL for a bare layout. NULL if the arena runs out. */
const arrival_plan *arrival_plan_new(memory_arena *arena, const sheaf_shape *stored, const shape_match *known,
                                     const object_layout *layout);

/* For an object of the layout on which init has run. False when memory runs out. */
bool arrival_fill(const arrival_plan *plan, void *object, const void *stored_values);

/* Gives one field of an object that is in use the values of `stored`, unless they do not fit. False when memory runs
 * out. */
bool arrival_fill_field(memory_arena *arena, const translated_field *field, void *object, const sheaf_field *stored,
                        const void *stored_values, bool *fits);

/* Gives a stand-in its object's values for the fields that were not stored, so that the two share what init made. */
bool arrival_share_defaults(const arrival_plan *plan, void *stand_in, const void *object);

#endif
