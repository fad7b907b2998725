# From samples to results: one line for each thing measured, with its median and the number of its samples.

{
    key = $1 FS $2 FS $3 FS $4 FS $5 FS $6
    if (!(key in count))
        order[++keys] = key
    for (i = ++count[key]; i > 1 && sorted[key, i - 1] > $7 + 0; i--)
        sorted[key, i] = sorted[key, i - 1]
    sorted[key, i] = $7 + 0
}

END {
    for (k = 1; k <= keys; k++) {
        key = order[k]
        n = count[key]
        print key, sprintf("%.6f", (sorted[key, int((n + 1) / 2)] + sorted[key, int(n / 2) + 1]) / 2), n, "measured"
    }
}
