/* The classes of the module Shapes, for modules that build on them. */
#ifndef DOODLE_SHAPES_H
#define DOODLE_SHAPES_H

#include "../doodle.h"

typedef struct Rect {
    Figure figure;
    double x, y, width, height, rx, ry;
} Rect;

typedef struct Circle {
    Figure figure;
    double cx, cy, r;
} Circle;

typedef struct Ellipse {
    Figure figure;
    double cx, cy, rx, ry;
} Ellipse;

SHEAF_SHARED(Rect, .from = "example.org/Shapes", .layout = 1);
SHEAF_SHARED(Circle, .from = "example.org/Shapes", .layout = 1);
SHEAF_SHARED(Ellipse, .from = "example.org/Shapes", .layout = 1);

#endif
