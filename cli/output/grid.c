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
    int width;
    size_t column;
    style look;
    bool flush_right, ends_row;
} grid_cell;

static int characters_in(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

void grid_add(grid *rows, style look, const char *pattern, ...)
{
    FORMATTED(text, pattern);
    char *safe = need(sheaf_printable(text));
    free(text);
    const grid_cell *last = rows->count ? &rows->cells[rows->count - 1] : NULL;
    grid_cell cell = {safe, characters_in(safe), last && !last->ends_row ? last->column + 1 : 0, .look = look};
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
    int *widths = need(calloc(rows->count + 1, sizeof *widths));
    for (size_t i = 0; i < rows->count; i++) {
        const grid_cell *cell = &rows->cells[i];
        if ((!cell->ends_row || cell->flush_right) && cell->width <= WIDEST_COLUMN)
            widths[cell->column] = MAX(widths[cell->column], cell->width);
    }
    int owed = rows->indent; /* spaces are put off, so that no line ends in them */
    for (size_t i = 0; i < rows->count; i++) {
        const grid_cell *cell = &rows->cells[i];
        int slack = MAX(widths[cell->column] - cell->width, 0);
        if (cell->width > 0) {
            say(PLAIN, "%*s", owed + (cell->flush_right ? slack : 0), "");
            say(cell->look, "%s", cell->text);
            owed = GAP + (cell->flush_right ? 0 : slack);
        } else if (slack > 0) {
            owed += slack + GAP;
        }
        if (cell->ends_row) {
            end_line();
            owed = rows->indent;
        }
        free(cell->text);
    }
    free(widths);
    free(rows->cells);
    *rows = (grid){.indent = rows->indent};
}

void grid_print_under(const char *heading, grid *rows)
{
    if (rows->count > 0)
        say_heading(heading);
    grid_print(rows);
}
