/* How classes and their fields are shown, whether they come from a module or a document. */
#ifndef CLI_OUTPUT_SHAPES_H
#define CLI_OUTPUT_SHAPES_H

#include "cli/output/grid.h"
#include "cli/output/json.h"

/* Rows for each field, in the order of declaration, with all that is declared of it. `shape` may be NULL. */
void add_field_rows(grid *rows, const sheaf_shape *shape);

/* An array of the same, in the order of the shape. */
json_t *json_fields(const sheaf_shape *shape);

#endif
