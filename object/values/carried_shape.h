/* Shapes with carried fields: those that a document has and the loaded class, if there is one, has not. */
#ifndef OBJECT_VALUES_CARRIED_SHAPE_H
#define OBJECT_VALUES_CARRIED_SHAPE_H

#include "catalog/shape.h"

/* A deep copy of a field, as a carried one. */
sheaf_field field_carried(memory_arena *arena, const sheaf_field *field);

/* A deep copy in which every field is carried. NULL if the arena runs out. */
const sheaf_shape *shape_all_carried(memory_arena *arena, const sheaf_shape *shape);

/* A deep copy in which each carried field has an offset after the struct of `class_shape`, which may be NULL. NULL if
 * the arena runs out. */
const sheaf_shape *shape_place_carried(memory_arena *arena, const sheaf_shape *shape, const sheaf_shape *class_shape);

/* The carried field that has the name and the owner of `namesake`, or NULL. */
const sheaf_field *shape_find_carried(const sheaf_shape *shape, const sheaf_field *namesake);

#endif
