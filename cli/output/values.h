/* How the values of fields are shown. `field` tells a float from a double, and names the choices. */
#ifndef CLI_OUTPUT_VALUES_H
#define CLI_OUTPUT_VALUES_H

#include "cli/output/json.h"
#include "cli/output/print.h"

/* Different values never look alike: strings are quoted, and numbers have all the digits that they need. */
void print_value(text_style style, sheaf_value value, const sheaf_field *field);

/* A reference is {"ref": id}. A number that jansson cannot hold, such as NaN, is a string, as is a choice. */
json_t *json_value(sheaf_value value, const sheaf_field *field);

/* A string, since many readers of JSON round numbers of 64 bits; null for NULL. */
json_t *json_id(const void *object);

#endif
