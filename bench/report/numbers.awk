# How figures are written for people.

BEGIN { FS = OFS = "\t" }

# Three significant digits, and never an exponent.
function figure(value,    digits, scaled) {
    digits = 0
    for (scaled = value < 0 ? -value : value; scaled > 0 && scaled < 99.95 && digits < 4; scaled *= 10)
        digits++
    return sprintf("%." digits "f", value)
}

function grouped(count,    text) {
    for (text = ""; count >= 1000; count = int(count / 1000))
        text = sprintf(",%03d", count % 1000) text
    return count text
}
