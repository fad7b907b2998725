/* A module without classes. It exports a table, and adds a protocol to classes that it does not own. */
#include "geometry.h"
#include "shapes.h"

#include <math.h>

SHEAF_MODULE(Geometry, .version = "1.0.0", .vendor = "example.org");

static void on_circle(double radius, double turns, double *x, double *y)
{
    *x = radius * sin(2 * M_PI * turns);
    *y = -radius * cos(2 * M_PI * turns);
}

static const Geometry geometry = {.on_circle = on_circle};
SHEAF_EXPORT(Geometry, geometry);

/* Where only one radius of the corners is given, it serves for both. */
static double rect_area(const void *self)
{
    const Rect *rect = self;
    double rx = isnan(rect->rx) ? rect->ry : rect->rx, ry = isnan(rect->ry) ? rect->rx : rect->ry;
    double corners = isnan(rx) ? 0 : (4 - M_PI) * fmin(rx, rect->width / 2) * fmin(ry, rect->height / 2);
    return rect->width * rect->height - corners;
}

static double circle_area(const void *self)
{
    const Circle *circle = self;
    return M_PI * circle->r * circle->r;
}

static double ellipse_area(const void *self)
{
    const Ellipse *ellipse = self;
    return M_PI * ellipse->rx * ellipse->ry;
}

SHEAF_EXTENDS(Rect, Measured, .area = rect_area);
SHEAF_EXTENDS(Circle, Measured, .area = circle_area);
SHEAF_EXTENDS(Ellipse, Measured, .area = ellipse_area);
