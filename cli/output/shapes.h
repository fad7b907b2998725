/* How classes and their fields are shown, whether they come from a module or a document. */
#ifndef CLI_OUTPUT_SHAPES_H
#define CLI_OUTPUT_SHAPES_H

#include "cli/output/grid.h"
#include "cli/output/json.h"

/* A row for each field, with its name, its type and its earlier names. `shape` may be NULL. */
void add_field_rows(grid *rows, const sheaf_shape *shape);

/* An array of the same. */
json_t *json_fields(const sheaf_shape *shape);

#endif
