#include "cli/output/grid.h"

#include "cli/allocation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    GAP = 2,
    WIDEST_COLUMN = 60 /* one long text must not push all other rows aside */
};

typedef struct grid_cell {
    char *text;
    int width; /* in characters */
    size_t column;
    text_style style;
    bool flush_right; /* its padding goes before it, as for a number */
    bool ends_row;    /* the next cell is in the first column */
} grid_cell;

static int characters_in(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

void grid_add(grid *rows, text_style style, const char *pattern, ...)
{
    FORMATTED(text, pattern);
    char *safe = check_allocation(sheaf_printable(text));
    free(text);
    grid_cell cell = {.text = safe, .width = characters_in(safe), .style = style};
    if (rows->count > 0 && !rows->cells[rows->count - 1].ends_row)
        cell.column = rows->cells[rows->count - 1].column + 1;
    PUSH(rows->cells, rows->count, cell);
}

void grid_add_number(grid *rows, uint64_t number)
{
    grid_add(rows, PLAIN, "%" PRIu64, number);
    rows->cells[rows->count - 1].flush_right = true;
}

void grid_end_row(grid *rows)
{
    rows->cells[rows->count - 1].ends_row = true;
}

void grid_print(grid *rows)
{
    int *widths = check_allocation(calloc(rows->count + 1, sizeof *widths));
    for (size_t i = 0; i < rows->count; i++) {
        const grid_cell *cell = &rows->cells[i];
        if ((!cell->ends_row || cell->flush_right) && cell->width <= WIDEST_COLUMN)
            widths[cell->column] = MAX(widths[cell->column], cell->width);
    }
    int pending_spaces = rows->indent; /* printed only before a text, so that no line ends in them */
    for (size_t i = 0; i < rows->count; i++) {
        const grid_cell *cell = &rows->cells[i];
        int padding = MAX(widths[cell->column] - cell->width, 0);
        if (cell->width > 0) {
            print_text(PLAIN, "%*s", pending_spaces + (cell->flush_right ? padding : 0), "");
            print_text(cell->style, "%s", cell->text);
            pending_spaces = GAP + (cell->flush_right ? 0 : padding);
        } else if (padding > 0) {
            pending_spaces += padding + GAP;
        }
        if (cell->ends_row) {
            end_line();
            pending_spaces = rows->indent;
        }
        sheaf_free(cell->text);
    }
    free(widths);
    free(rows->cells);
    *rows = (grid){.indent = rows->indent};
}

void grid_print_under(const char *heading, grid *rows)
{
    if (rows->count > 0)
        print_heading(heading);
    grid_print(rows);
}
