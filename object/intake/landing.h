/* Where the values of a stored shape are decoded to, so that little or nothing of their arrival is left to do.
 *
 * A field that arrives as it was stored is decoded into its member, whether that is renamed, moved or carried. One that
 * is widened or dropped has no such member. Then the object is decoded in a *bay*: a copy of it with room for those
 * fields after its end. */
#ifndef OBJECT_INTAKE_LANDING_H
#define OBJECT_INTAKE_LANDING_H

#include "object/migrate/arrival.h"

typedef struct shape_landing {
    sheaf_shape shape;       /* the stored one, with other offsets; its size is that of an object or of a bay */
    shape_match conversions; /* within a bay. They take no memory and cannot fail, so any thread may make them. */
} shape_landing;

/* `plan` is NULL for objects that stay in the layout of `stored`. NULL if their arrival takes more than a landing can
 * do, or the arena runs out. */
const shape_landing *landing_new(memory_arena *arena, const sheaf_shape *stored, const arrival_plan *plan,
                                 const object_layout *layout);

#endif
