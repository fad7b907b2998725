/* The first half of comparing two shapes: which class is which, and which field. */
#ifndef CATALOG_SHAPE_PAIRING_H
#define CATALOG_SHAPE_PAIRING_H

#include "catalog/match.h"

/* Sets `from` and `age` in each of `levels`, which are zeroed and as many as those of `to`. */
void pair_levels(const shape_match *match, level_match *levels);

/* Then sets `declarer`, `is_unserved` and `to` in each of `fields`, and the fate of those that stay alone. False
 * without memory. */
bool pair_fields(memory_arena *arena, const shape_match *match, field_match *fields);

#endif
