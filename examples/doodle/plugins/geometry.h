/* What the module Geometry offers to those that import it. */
#ifndef DOODLE_GEOMETRY_H
#define DOODLE_GEOMETRY_H

#include <sheaf/module.h>

/* A table. New members go at its end. */
typedef struct Geometry {
    void (*on_circle)(double radius, double turns, double *x, double *y); /* clockwise from the top */
} Geometry;

/* A protocol, which Geometry adds to classes of Shapes. */
typedef struct Measured {
    double (*area)(const void *self);
} Measured;

SHEAF_SHARED(Geometry, .from = "example.org/Geometry", .layout = 1);
SHEAF_SHARED(Measured, .from = "example.org/Geometry", .layout = 1);

#endif
