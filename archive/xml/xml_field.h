/* The attributes of a shape's <field>, but for its name, its owner and its struct: the type and the notes. */
#ifndef ARCHIVE_XML_XML_FIELD_H
#define ARCHIVE_XML_XML_FIELD_H

#include "archive/xml/xml_in.h"
#include "base/hash_map.h"
#include "catalog/shape.h"

void field_print_attributes(const sheaf_field *field, buffer *out);

/* The texts that it stores last only for this element. The initial value of a number is left in `initial_text`,
 * because it may be the name of a choice that is still to come. */
bool field_read_attributes(xml_in *in, sheaf_field *field);

/* Turns that text into the number. `choice_names` is as for choice_read. */
bool field_read_initial(xml_in *in, const hash_map *choice_names, sheaf_field *field);

/* Stores the initial value of a field of bools or numbers. */
void field_initial_number(const sheaf_field *field, void *value);

#endif
