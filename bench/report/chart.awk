# The headline results as an SVG: panels of bars, each panel on a linear scale of its own.

function text(x, y, style, words) {
    body = body sprintf("<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y, style, words)
}

function panel(of, measure, heading,    left, y, i, j, who, order, count, longest, bar) {
    if (!(of in part))
        return
    for (i = 1; i <= contender_count[of]; i++) {
        who = contenders[of, i]
        if (who == "gstreamer-no-index") # it would dwarf the rest
            continue
        for (j = ++count; j > 1 && value(of, order[j - 1], measure) > value(of, who, measure); j--)
            order[j] = order[j - 1]
        order[j] = who
    }
    longest = value(of, order[count], measure)
    left = panels % 2 * 430 + 16
    y = top = panels++ % 2 ? top : bottom
    text(left, y += 28, "font-weight=\"bold\"", heading)
    for (i = 1; i <= count; i++) {
        who = order[i]
        bar = 1 + 220 * value(of, who, measure) / longest
        text(left + 136, y += 22, "text-anchor=\"end\"", who marked[of, who])
        body = body sprintf("<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"15\" fill=\"%s\"/>\n", left + 144, y - 12,
                            bar, who ~ /^sheaf/ ? "#c2570c" : "#a3adb8")
        text(left + 150 + bar, y, "fill=\"#555\"", figure(value(of, who, measure)))
    }
    if (y + 8 > bottom)
        bottom = y + 8
}

END {
    scene = "scene" FS "random" FS fact["large"]
    objects = grouped(fact["large"]) " objects"
    panel(scene, "save", "Saving " objects ", ms")
    panel(scene, "open", "Opening " objects ", ms")
    panel(scene, "open peak", "Peak memory while opening, MB")
    for (c = 1; c <= case_count && part[cases[c]] != "discovery"; c++)
        continue
    panel(cases[c], "first instance", "Finding one class among " title(cases[c]) ", ms")
    text(16, bottom += 24, "fill=\"#555\"", "Shorter is better. " fact["warning"])
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"880\" height=\"%d\" viewBox=\"0 0 880 %d\"", bottom + 14, bottom + 14
    print " font-family=\"sans-serif\" font-size=\"13\">\n<title>Sheaf beside its peers</title>"
    print "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n" body "</svg>"
}
