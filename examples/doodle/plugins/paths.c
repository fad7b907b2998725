/* Paths: a class whose attribute has a language of its own, read with a table imported from the host. */
#include "extent.h"

#include <string.h>

SHEAF_MODULE(Paths, .version = "1.0.0", .vendor = "example.org", .url = "https://example.org/doodle/paths");

static const Numbers *numbers;
SHEAF_IMPORT(Numbers, numbers, .version = "1.0.0");

typedef struct Segment {
    char command;     /* as in SVG: a small letter counts from the current point */
    double values[7]; /* as many as the command takes */
} Segment;

typedef struct Path {
    Figure figure;
    SHEAF_ARRAY(Segment) segments;
} Path;

static char capital(char letter)
{
    return (char)(letter & ~0x20);
}

/* What a command takes: x and y are coordinates, n is another number, and f is a flag. NULL for no command. */
static const char *parameters(char command)
{
    static const char commands[] = "MLTHVCSQAZ";
    static const char *const taken[] = {"xy", "xy", "xy", "x", "y", "xyxyxy", "xyxy", "xyxy", "nnnffxy", ""};
    const char *found = memchr(commands, capital(command), sizeof commands - 1);
    return found ? taken[found - commands] : NULL;
}

/* ---- Reading and writing ---- */

static void skip_spaces(const char **text)
{
    *text += strspn(*text, DOODLE_SPACES);
}

/* A flag is one digit, and needs nothing after it: "a1 1 0 011 1" has the flags 0 and 1. */
static bool read_flag(const char **text, double *flag)
{
    skip_spaces(text);
    if (**text != '0' && **text != '1')
        return false;
    *flag = *(*text)++ - '0';
    skip_spaces(text);
    return true;
}

static bool read_segment(const char **text, char previous, Segment *segment)
{
    bool repeats = !parameters(**text);
    if (!repeats)
        segment->command = *(*text)++;
    else if (previous && capital(previous) != 'Z') /* after a move, more numbers mean lines */
        segment->command = (char)(previous == 'M' ? 'L' : previous == 'm' ? 'l' : previous);
    else
        return false;
    skip_spaces(text);
    const char *kinds = parameters(segment->command);
    for (size_t i = 0; kinds[i]; i++) {
        if ((i > 0 || repeats) && **text == ',')
            ++*text;
        if (!(kinds[i] == 'f' ? read_flag : numbers->read)(text, &segment->values[i]))
            return false;
    }
    return true;
}

static bool read_path(void *self, const char *text)
{
    Path *path = self;
    skip_spaces(&text);
    for (char previous = 0; *text;) {
        Segment segment = {0};
        if (!read_segment(&text, previous, &segment) || !SHEAF_APPEND(sheaf_doc_of(path), path->segments, segment)) {
            path->segments.count = 0;
            break;
        }
        previous = segment.command;
    }
    return path->segments.count > 0;
}

static void write_path(const void *self, FILE *out)
{
    const Path *path = self;
    for (size_t i = 0; i < path->segments.count; i++) {
        const Segment *segment = &path->segments.items[i];
        const char *kinds = parameters(segment->command);
        fprintf(out, "%s%c", i > 0 ? " " : "", segment->command);
        for (size_t j = 0; kinds && kinds[j]; j++) {
            fputc(' ', out);
            numbers->write(segment->values[j], out);
        }
    }
}

/* ---- A box around the path, a little generous where it curves ---- */

typedef struct Point {
    double x, y;
} Point;

/* An arc stays within a circle around the middle of its chord. */
static void add_arc(Extent *extent, const Segment *arc, Point from, Point to)
{
    double reach = hypot(to.x - from.x, to.y - from.y) / 2;
    double radius = fmax(fabs(arc->values[0]), fabs(arc->values[1]));
    if (arc->values[3] != 0 && radius > reach)
        reach = radius + sqrt(radius * radius - reach * reach);
    extent_add(extent, (from.x + to.x) / 2 - reach, (from.y + to.y) / 2 - reach);
    extent_add(extent, (from.x + to.x) / 2 + reach, (from.y + to.y) / 2 + reach);
}

/* Returns where the segment ends. A curve stays between its control points. */
static Point add_segment(Extent *extent, const Segment *segment, Point from)
{
    const char *kinds = parameters(segment->command);
    Point origin = capital(segment->command) == segment->command ? (Point){0, 0} : from, to = from;
    for (size_t i = 0; kinds && kinds[i]; i++) {
        if (kinds[i] == 'x')
            to.x = origin.x + segment->values[i];
        if (kinds[i] == 'y')
            to.y = origin.y + segment->values[i];
        if (kinds[i] == 'y' || !kinds[i + 1])
            extent_add(extent, to.x, to.y);
    }
    if (capital(segment->command) == 'A')
        add_arc(extent, segment, from, to);
    return to;
}

static Box path_bounds(const void *self)
{
    const Path *path = self;
    Extent extent = EXTENT_EMPTY;
    Point start = {0, 0}, at = start;
    for (size_t i = 0; i < path->segments.count; i++) {
        const Segment *segment = &path->segments.items[i];
        at = capital(segment->command) == 'Z' ? start : add_segment(&extent, segment, at);
        if (capital(segment->command) == 'M')
            start = at;
    }
    return extent_box(extent);
}

SHEAF_STRUCT(Segment);
SHEAF_FIELD(Segment, command);
SHEAF_FIELD(Segment, values);

SHEAF_CLASS(Path, .super = "Figure", .tags = "path");
SHEAF_VALUES(Path, segments, Segment);
SHEAF_IMPLEMENTS(Path, Notation, .attribute = "d", .read = read_path, .write = write_path);
SHEAF_IMPLEMENTS(Path, Bounded, .bounds = path_bounds);
