/* Carrying values from one shape over to another, as a shape_match says. */
#ifndef OBJECT_MIGRATE_CONVERT_H
#define OBJECT_MIGRATE_CONVERT_H

#include "catalog/match.h"

/* Whether every value of field `index` of the struct at `from` fits its counterpart. */
bool convert_fits(const shape_match *match, size_t index, const void *from);

/* When they do not, says so for one of the report's classes. */
void report_unfit_value(sheaf_report *report, size_t shape_index, const shape_match *match, size_t index,
                        const void *object);

/* Fills the fields of `to` that have a counterpart whose values fit. Arrays are copied, and so are strings that
 * are not the document's; references stay as they are. False when memory runs out. */
bool convert_fields(sheaf_doc *doc, const shape_match *match, void *to, const void *from);

/* The shape of `match->to` with the fields that it has to carry. `source` is the whole shape of which
 * `match->from` is an ancestor, or the same. NULL if the arena runs out, or no one shape can hold both. */
const sheaf_shape *convert_shape(memory_arena *arena, const shape_match *match, const sheaf_shape *source);

#endif
