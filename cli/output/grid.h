/* Rows of text in aligned columns, made safe for a terminal as in print.h. */
#ifndef CLI_OUTPUT_GRID_H
#define CLI_OUTPUT_GRID_H

#include "cli/output/print.h"

/* Start with zeros, but for `indent`. */
typedef struct grid {
    int indent;
    struct grid_cell *cells;
    size_t count;
} grid;

void grid_add(grid *rows, text_style style, const char *pattern, ...) __attribute__((format(printf, 3, 4)));
void grid_add_number(grid *rows, uint64_t number); /* set flush right */

/* The last cell of a row, if it is text, does not widen its column. */
void grid_end_row(grid *rows);

/* Prints the rows and forgets them. */
void grid_print(grid *rows);
void grid_print_under(const char *heading, grid *rows); /* nothing at all without rows */

#endif
