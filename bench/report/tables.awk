# The results as Markdown.

function shown(of, who, measure) {
    return (of, who, measure) in result ? figure(value(of, who, measure)) : ""
}

function beside(of, who, own, measure) {
    return shown(of, who, measure) FS (who == own ? "" : times(ratio(value(of, who, measure), value(of, own, measure))))
}

function scene_rows(of,    i, who, own) {
    own = part[of] == "text" ? "sheaf-text" : "sheaf"
    for (i = 1; i <= contender_count[of]; i++) {
        who = contenders[of, i]
        row((i == 1 ? title(of) : "") FS who marked[of, who] FS beside(of, who, own, "save") FS \
            beside(of, who, own, "open") FS shown(of, who, "file") FS shown(of, who, "built") FS \
            shown(of, who, "save peak") FS shown(of, who, "open peak"))
    }
}

function discovery_rows(of,    i, who) {
    for (i = 1; i <= contender_count[of]; i++) {
        who = contenders[of, i]
        row((i == 1 ? title(of) : "") FS who marked[of, who] FS beside(of, who, "sheaf", "first instance"))
    }
}

function fixed_rows(of,    i, who, measure) {
    for (i = 1; i <= contender_count[of]; i++) {
        who = contenders[of, i]
        measure = measures[of, who, 1]
        row((measure == "call" ? "Call through " who : "`" measure "` on " grouped(size[of]) " objects") FS \
            shown(of, who, measure) " " unit[of, measure])
    }
}

function wide_rows(of,    small, other, m, measure, growth, versus) {
    small = resized(of, size[of] / 10)
    if (!(small in part))
        return
    other = contenders[of, 2]
    for (m = 1; m <= measure_count[of, "sheaf"]; m++) {
        measure = measures[of, "sheaf", m]
        growth = ratio(value(of, "sheaf", measure), value(small, "sheaf", measure))
        too_steep += growth > 13
        versus = times(ratio(value(of, "sheaf", measure), value(of, other, measure)))
        row((m == 1 ? workload[of] FS grouped(size[of]) : FS) FS measure ", " unit[of, measure] FS \
            shown(small, "sheaf", measure) FS shown(of, "sheaf", measure) FS (growth > 13 ? "STEEP " : "") times(growth) FS \
            (versus == "" ? "" : versus " " other))
    }
}

function add_rows(wanted,    c) {
    for (c = 1; c <= case_count; c++) {
        if (part[cases[c]] != wanted)
            continue
        if (wanted == "discovery")
            discovery_rows(cases[c])
        else if (wanted == "fixed")
            fixed_rows(cases[c])
        else if (wanted == "wide")
            wide_rows(cases[c])
        else
            scene_rows(cases[c])
    }
}

END {
    print "From `" fact["command"] "` on " fact["machine"] "; " fact["compiler"] ". Each figure is a median.\n"
    if ("warning" in fact)
        print "**" fact["warning"] "**\n"
    add_rows("scene")
    add_rows("text")
    table("Saving and opening", "Times are in ms, each followed by its ratio to Sheaf's. Sizes are in MB.",
          "Scene\tLibrary\tSave\tRatio\tOpen\tRatio\tFile\tLive objects\tSave peak\tOpen peak", "llrrrrrrrr")
    add_rows("discovery")
    table("Discovery", "From nothing to one instance of a named class, among modules of ten classes each.",
          "Installed\tWay\tms\tRatio", "llrr")
    add_rows("fixed")
    table("Checks and calls", "A check is timed as a whole process.", "What\tTime", "lr")
    add_rows("wide")
    table("Every feature", "Each at two sizes. Growth above 13× is marked STEEP, and " (too_steep + 0) " are.",
          "Workload\tSize\tMeasure\tAt a tenth\tAt that size\tGrowth\tBeside", "lrlrrrl")
    print_targets()
}
