/* Carrying values from one shape over to another, as a shape_match says. */
#ifndef OBJECT_VALUES_CONVERT_H
#define OBJECT_VALUES_CONVERT_H

#include "catalog/match.h"
#include "object/values/fields.h"

#define NO_CELL SIZE_MAX

/* Where a value goes that has this index in an array or list of the one type; NO_CELL if the other is too short. */
size_t convert_cell(const field_type *from, const field_type *to, size_t index);

/* Whether the numbers of a C array may be a text in some encoding, whatever follows its end. */
bool bytes_begin_as_text(value_list bytes);

/* Whether every value of field `index` of the struct at `from` fits its counterpart. */
bool convert_fits(sheaf_doc *doc, const shape_match *match, size_t index, const void *from);

/* When they do not, says so for one of the report's classes. */
void report_unfit_value(sheaf_report *report, size_t shape_index, const shape_match *match, size_t index,
                        uint64_t object_id);

/* Gives `pair->to` of the struct at `to` these values of `field`, which fit. Arrays are copied, references stay as they
 * are, and members that the values lack get their initial ones. False when memory runs out. */
bool convert_values(value_store store, const sheaf_field *field, value_list values, const field_match *pair, void *to);

/* The same for one value of two fields that have one form. */
bool convert_value(value_store store, const sheaf_field *field, const field_match *pair, const char *from, char *to);

/* The same for each field that has a counterpart which its values fit. */
bool convert_fields(value_store store, const shape_match *match, void *to, const void *from);

/* Whether one value, which is no struct, converts to the one at `to`. */
bool convert_gives(sheaf_doc *doc, const sheaf_field *field, const field_match *pair, const char *from, const char *to);

/* Whether converting these values, which are no structs, would leave the struct at `to` as it is. */
bool convert_changes_nothing(sheaf_doc *doc, const sheaf_field *field, value_list values, const field_match *pair,
                             const void *to);

#endif
