# Reads results.tsv. A line is "#", a fact's name and its text; or a result: part, workload, size, contender,
# measure, unit, median, number of samples, and "measured" or "reused".
# A "case" below is the first three of these, joined by tabs.

BEGIN {
    ARCHIVERS = "cereal boost gnustep"
    PEERS = ARCHIVERS " protobuf protobuf-bare"
    XML_ARCHIVERS = "boost-xml cereal-xml"
    FINDERS = "libpeas gstreamer dlopen lilv"
}

$1 == "#" {
    fact[$2] = fact[$2] (fact[$2] == "" ? "" : " ") $3
    next
}

{
    this = $1 FS $2 FS $3
    if (!(this in part)) {
        cases[++case_count] = this
        part[this] = $1
        workload[this] = $2
        size[this] = $3 + 0
    }
    if (!((this, $4) in marked))
        contenders[this, ++contender_count[this]] = $4
    marked[this, $4] = $9 == "reused" ? "*" : ""
    measures[this, $4, ++measure_count[this, $4]] = $5
    unit[this, $5] = $6
    result[this, $4, $5] = $7 + 0
}

# 0 if it was not measured.
function value(of, who, measure) {
    return (of, who, measure) in result ? result[of, who, measure] : 0
}

function resized(of, new_size) {
    return part[of] FS workload[of] FS sprintf("%.0f", new_size)
}

# Which of these contenders has the least; "" unless all of them were measured.
function best(of, names, measure,    list, count, i, winner) {
    count = split(names, list, " ")
    for (i = 1; i <= count; i++) {
        if (!value(of, list[i], measure))
            return ""
        if (i == 1 || value(of, list[i], measure) < value(of, winner, measure))
            winner = list[i]
    }
    return winner
}

function ratio(a, b) {
    return a > 0 && b > 0 ? a / b : 0
}

function times(factor) {
    return factor ? figure(factor) "×" : ""
}

function title(of) {
    if (part[of] == "discovery")
        return grouped(size[of]) " modules"
    return grouped(size[of]) " objects" (part[of] == "text" ? " as text" : ", " workload[of])
}
