# awk -f wrapped.awk NAMES HEADER...: the names in NAMES, and all that they call if they are macros or inline functions.
FNR == NR { reached[$0]; next }

/^(#define|static inline) / && match($0, /[A-Za-z0-9_]+\(/) {
    wrapper = substr($0, RSTART, RLENGTH - 1)
    is_macro = /^#/
}
wrapper != "" {
    for (rest = $0; match(rest, /[A-Za-z0-9_]+\(/); rest = substr(rest, RSTART + RLENGTH))
        calls[wrapper " " substr(rest, RSTART, RLENGTH - 1)]
    if (is_macro ? !/\\$/ : /^}/)
        wrapper = ""
}

END {
    do {
        grew = 0
        for (call in calls)
            if (split(call, pair, " ") && pair[1] in reached && !(pair[2] in reached)) {
                reached[pair[2]]
                grew = 1
            }
    } while (grew)
    for (name in reached)
        print name
}
