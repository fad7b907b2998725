/* Shapes for what a document has stored and the loaded class, if there is one, has not.
 * Each function makes a deep copy, and sets `arena->failed` if that runs out. */
#ifndef OBJECT_STORED_CARRIED_SHAPE_H
#define OBJECT_STORED_CARRIED_SHAPE_H

#include "catalog/match.h"

/* As one that no code reads: it and its members are carried, and its structs are packed afresh. */
sheaf_field field_carried(memory_arena *arena, const sheaf_field *field);
const sheaf_shape *shape_all_carried(memory_arena *arena, const sheaf_shape *shape);

/* The same, but what is carried and what is not stays as it is. */
sheaf_field field_repacked(memory_arena *arena, const sheaf_field *field);

/* Marks what repeats a field of the class, in a copy made by one of the above: all of it, or all that is not carried.
 */
void field_mark_duplicate(sheaf_field *copy, bool carried_too);

/* How a stored field and its counterpart go together. */
typedef struct merge_rule {
    bool keeps_terms;   /* the stored names and types stay, as far as they can hold what the class can */
    bool keeps_dropped; /* members that the class has dropped are carried too */
} merge_rule;

/* A field that can hold any value of `pair->to`, and whose structs also have the members that only `stored` has. */
sheaf_field field_merged(memory_arena *arena, const sheaf_field *stored, const field_match *pair, merge_rule rule);

/* A field of a class, whose structs also list the carried members of `merged`. Those have no place in them. */
sheaf_field field_with_carried_members(memory_arena *arena, const sheaf_field *known, const sheaf_field *merged);

/* The structs of `base`, with the members that `other` carries too. NULL if the two have one in types of which neither
 * holds the other's values; `*clash` is then its name. */
const sheaf_shape *struct_union(memory_arena *arena, const sheaf_shape *base, const sheaf_shape *other,
                                const char **clash);

/* Without the members that it carries itself. */
const sheaf_shape *struct_without_carried(memory_arena *arena, const sheaf_shape *shape);

#endif
