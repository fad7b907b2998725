# One line for each contender's results, shown while the benchmark runs.

{
    title = sprintf("%-9s %-13s %11s  %-21s", $1, $2, grouped($3), $4)
    printf "%s %s %s %s", title == last ? "," : (NR > 1 ? "\n" : "") title, $5, figure($7), $6
    last = title
}

END { if (NR) print "" }
