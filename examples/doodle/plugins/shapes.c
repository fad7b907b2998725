/* A palette: several classes behind one principal class, in a package with its titles in several languages. */
#include "shapes.h"
#include "extent.h"

#include <string.h>

SHEAF_MODULE(Shapes, .version = "1.0.0", .vendor = "example.org", .url = "https://example.org/doodle/shapes",
             .title = "Basic shapes", .principal = "ShapePalette");

static Box rect_bounds(const void *self)
{
    const Rect *rect = self;
    return (Box){or_zero(rect->x), or_zero(rect->y), rect->width, rect->height};
}

SHEAF_CLASS(Rect, .super = "Figure", .tags = "rect", .title = "Rectangle");
SHEAF_FIELD(Rect, x);
SHEAF_FIELD(Rect, y);
SHEAF_FIELD(Rect, width);
SHEAF_FIELD(Rect, height);
SHEAF_FIELD(Rect, rx);
SHEAF_FIELD(Rect, ry);
SHEAF_IMPLEMENTS(Rect, Bounded, .bounds = rect_bounds);

static Box around(double cx, double cy, double rx, double ry)
{
    return (Box){or_zero(cx) - rx, or_zero(cy) - ry, 2 * rx, 2 * ry};
}

static Box circle_bounds(const void *self)
{
    const Circle *circle = self;
    return around(circle->cx, circle->cy, circle->r, circle->r);
}

SHEAF_CLASS(Circle, .super = "Figure", .tags = "circle", .title = "Circle");
SHEAF_FIELD(Circle, cx);
SHEAF_FIELD(Circle, cy);
SHEAF_FIELD(Circle, r);
SHEAF_IMPLEMENTS(Circle, Bounded, .bounds = circle_bounds);

static Box ellipse_bounds(const void *self)
{
    const Ellipse *ellipse = self;
    return around(ellipse->cx, ellipse->cy, ellipse->rx, ellipse->ry);
}

SHEAF_CLASS(Ellipse, .super = "Figure", .tags = "ellipse", .title = "Ellipse");
SHEAF_FIELD(Ellipse, cx);
SHEAF_FIELD(Ellipse, cy);
SHEAF_FIELD(Ellipse, rx);
SHEAF_FIELD(Ellipse, ry);
SHEAF_IMPLEMENTS(Ellipse, Bounded, .bounds = ellipse_bounds);

typedef struct Line {
    Figure figure;
    double x1, y1, x2, y2;
} Line;

static Box line_bounds(const void *self)
{
    const Line *line = self;
    Extent extent = EXTENT_EMPTY;
    extent_add(&extent, or_zero(line->x1), or_zero(line->y1));
    extent_add(&extent, or_zero(line->x2), or_zero(line->y2));
    return extent_box(extent);
}

SHEAF_CLASS(Line, .super = "Figure", .tags = "line");
SHEAF_FIELD(Line, x1);
SHEAF_FIELD(Line, y1);
SHEAF_FIELD(Line, x2);
SHEAF_FIELD(Line, y2);
SHEAF_IMPLEMENTS(Line, Bounded, .bounds = line_bounds);

typedef struct Polygon {
    Figure figure;
    SHEAF_ARRAY(double) points; /* x and y in turn */
} Polygon;

static Box polygon_bounds(const void *self)
{
    const Polygon *polygon = self;
    Extent extent = EXTENT_EMPTY;
    for (size_t i = 0; i + 1 < polygon->points.count; i += 2)
        extent_add(&extent, polygon->points.items[i], polygon->points.items[i + 1]);
    return extent_box(extent);
}

SHEAF_CLASS(Polygon, .super = "Figure", .tags = "polygon polyline");
SHEAF_LIST(Polygon, points);
SHEAF_IMPLEMENTS(Polygon, Bounded, .bounds = polygon_bounds);

/* ---- The palette, which offers the classes that have a title ---- */

typedef struct ShapePalette {
    char unused; /* C has no empty structs */
} ShapePalette;

static Element *draw(void *self, sheaf_doc *doc, const char *class_name, Box box, sheaf_error **error)
{
    (void)self;
    double rx = box.width / 2, ry = box.height / 2;
    sheaf_named_value cx = {"cx", sheaf_double(box.x + rx)}, cy = {"cy", sheaf_double(box.y + ry)};
    if (strcmp(class_name, "Rect") == 0) {
        sheaf_named_value values[] = {{"name", sheaf_string("rect")},
                                      {"x", sheaf_double(box.x)},
                                      {"y", sheaf_double(box.y)},
                                      {"width", sheaf_double(box.width)},
                                      {"height", sheaf_double(box.height)}};
        return sheaf_new_with(doc, "Rect", values, sizeof values / sizeof *values, error);
    }
    if (strcmp(class_name, "Circle") == 0) {
        sheaf_named_value values[] = {{"name", sheaf_string("circle")}, cx, cy, {"r", sheaf_double(fmin(rx, ry))}};
        return sheaf_new_with(doc, "Circle", values, sizeof values / sizeof *values, error);
    }
    if (strcmp(class_name, "Ellipse") == 0) {
        sheaf_named_value values[] = {
            {"name", sheaf_string("ellipse")}, cx, cy, {"rx", sheaf_double(rx)}, {"ry", sheaf_double(ry)}};
        return sheaf_new_with(doc, "Ellipse", values, sizeof values / sizeof *values, error);
    }
    sheaf_fail(error, "Shapes draws a Rect, a Circle or an Ellipse, and no %s", class_name);
    return NULL;
}

SHEAF_CLASS(ShapePalette, .transient = true);
SHEAF_IMPLEMENTS(ShapePalette, Palette, .draw = draw);
