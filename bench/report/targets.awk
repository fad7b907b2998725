# The targets. One whose figures were not all measured is left out.

function judge(what, reached, goal, is_met) {
    if (!reached)
        return
    row(what FS goal FS times(reached) FS (is_met ? "met" : "MISSED"))
    judged++
    met += is_met
}

function at_least(what, reached, bound) {
    judge(what, reached, "at least " bound "×", reached >= bound)
}

function at_most(what, reached, bound) {
    judge(what, reached, "at most " bound "×", reached <= bound)
}

function faster(of, who, measure, rivals, bound,    rival) {
    rival = best(of, rivals, measure)
    at_least(title(of) ": " measure (who ~ /uncompressed|no-index/ ? " (" substr(who, 7) ")" : "") ", speed against " \
             rival marked[of, rival], ratio(value(of, rival, measure), value(of, who, measure)), bound)
}

function smallest(of, measure,    rival, reached) {
    rival = best(of, PEERS, measure)
    reached = ratio(value(of, "sheaf", measure), value(of, rival, measure))
    judge(title(of) ": " measure ", size against " rival marked[of, rival], reached, "below 1×", reached < 1)
}

function grows(of, who, measure, bound,    smaller) {
    smaller = resized(of, size[of] / 10)
    at_most(title(of) ": " measure (who == "sheaf" ? "" : " (" substr(who, 7) ")") ", against a tenth as many",
            ratio(value(of, who, measure), value(smaller, who, measure)), bound)
}

function speed_targets(of, measure) {
    if (part[of] == "text") {
        faster(of, "sheaf-text", measure, XML_ARCHIVERS, 3)
    } else if (size[of] == 100) {
        faster(of, "sheaf", measure, "cereal", 1)
    } else if (size[of] == fact["medium"] + 0) {
        faster(of, "sheaf", measure, ARCHIVERS, 4)
    } else if (size[of] == fact["large"] + 0) {
        faster(of, "sheaf", measure, ARCHIVERS, 10)
        faster(of, "sheaf", measure, "protobuf", 2)
        faster(of, "sheaf-uncompressed", measure, "protobuf-bare", measure == "open" ? 2 : 1)
    } else {
        grows(of, "sheaf", measure, 12)
    }
}

# The live objects are taken to need the lesser of what they hold when built and when opened.
function memory_targets(of,    built, live) {
    built = value(of, "sheaf", "built")
    live = built < value(of, "sheaf", "opened") ? built : value(of, "sheaf", "opened")
    smallest(of, "open peak")
    smallest(of, "save peak")
    at_most(title(of) ": open peak, against the live objects", ratio(value(of, "sheaf", "open peak"), live), 1.15)
    at_most(title(of) ": save peak, against the live objects", ratio(value(of, "sheaf", "save peak"), live), 1.15)
}

function discovery_targets(of,    measure) {
    measure = "first instance"
    faster(of, "sheaf", measure, FINDERS, 10)
    faster(of, "sheaf-no-index", measure, FINDERS, 2)
    if (resized(of, size[of] * 10) in part)
        at_most(title(of) ": time against the floor", ratio(value(of, "sheaf", measure), value(of, "floor", measure)), 1.5)
    grows(of, "sheaf", measure, 11)
    grows(of, "sheaf-no-index", measure, 11)
}

# A tenth is allowed for noise where the target is "the same".
function call_target(of, way, bound) {
    at_most("Call through " way ", time against a function pointer",
            ratio(value(of, way, "call"), value(of, "function pointer", "call")), bound)
}

function targets_of(of) {
    if (part[of] == "scene" || part[of] == "text") {
        speed_targets(of, "save")
        speed_targets(of, "open")
    }
    if (part[of] == "scene")
        smallest(of, "file")
    if (part[of] == "scene" && size[of] == fact["large"] + 0)
        memory_targets(of)
    if (part[of] == "scene" && size[of] > fact["large"] + 0) {
        grows(of, "sheaf", "open peak", 10.5)
        grows(of, "sheaf", "save peak", 10.5)
    }
    if (part[of] == "discovery")
        discovery_targets(of)
    if (workload[of] == "check-one" && size[of] > 100)
        at_most("`sheaf check` on " grouped(size[of]) " objects, time against 100",
                ratio(value(of, "sheaf", "sheaf check"), value(resized(of, 100), "sheaf", "sheaf check")), 2)
    if (workload[of] == "calls") {
        call_target(of, "protocol", 1.1)
        call_target(of, "imported table", 1.1)
        call_target(of, "SHEAF_AS and protocol", 4)
    }
}

function print_targets(    c) {
    for (c = 1; c <= case_count; c++)
        targets_of(cases[c])
    table("Targets", met " of " judged " are met. Where there are several peers, Sheaf is held against the best.",
          "What\tTarget\tReached\tVerdict", "lrrl")
}
