/* An object's values as JSON, lists and structs included. What cannot be read is null, and sets `*error`. */
#ifndef CLI_OUTPUT_OBJECT_JSON_H
#define CLI_OUTPUT_OBJECT_JSON_H

#include "cli/output/json.h"

/* Each list is cut off after `most_items`. */
json_t *json_values_of(const void *object, size_t most_items, sheaf_error **error);

/* `field` is one of the object's shape. */
json_t *json_values_of_field(const void *object, const sheaf_field *field, size_t most_items, sheaf_error **error);

#endif
