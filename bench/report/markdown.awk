# Markdown tables whose columns line up, so that they also serve on a terminal.

function row(cells) {
    rows[++row_count] = cells
}

# Bytes that continue a character take no room.
function width(text) {
    gsub(/[\200-\277]/, "", text)
    return length(text)
}

function repeated(text, count,    all) {
    for (all = ""; count > 0; count--)
        all = all text
    return all
}

function print_row(cells, sides, widths,    cell, c, gap, line) {
    split(cells, cell, FS)
    for (c = 1; c <= length(sides); c++) {
        gap = repeated(" ", widths[c] - width(cell[c]))
        line = line "| " (substr(sides, c, 1) == "r" ? gap cell[c] : cell[c] gap) " "
    }
    print line "|"
}

# Prints the rows so far, if there are any. `sides` has an l or an r for each column.
function table(heading, note, columns, sides,    r, c, cell, widths, line) {
    if (!row_count)
        return
    rows[0] = columns
    for (r = 0; r <= row_count; r++)
        for (c = split(rows[r], cell, FS); c > 0; c--)
            if (width(cell[c]) > widths[c])
                widths[c] = width(cell[c])
    print "### " heading "\n\n" note "\n"
    print_row(columns, sides, widths)
    for (c = 1; c <= length(sides); c++)
        line = line "|" repeated("-", widths[c] + 1) (substr(sides, c, 1) == "r" ? ":" : "-")
    print line "|"
    for (r = 1; r <= row_count; r++)
        print_row(rows[r], sides, widths)
    print ""
    row_count = 0
}
