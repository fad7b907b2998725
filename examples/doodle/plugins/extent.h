/* Working out a figure's box, point by point. */
#ifndef DOODLE_EXTENT_H
#define DOODLE_EXTENT_H

#include "../doodle.h"

#include <math.h>

typedef struct Extent {
    double left, top, right, bottom;
} Extent;

#define EXTENT_EMPTY ((Extent){INFINITY, INFINITY, -INFINITY, -INFINITY})

/* SVG takes a coordinate that is absent for 0. */
static inline double or_zero(double coordinate)
{
    return isnan(coordinate) ? 0 : coordinate;
}

static inline void extent_add(Extent *extent, double x, double y)
{
    *extent = (Extent){fmin(extent->left, x), fmin(extent->top, y), fmax(extent->right, x), fmax(extent->bottom, y)};
}

static inline Box extent_box(Extent extent)
{
    return (Box){extent.left, extent.top, extent.right - extent.left, extent.bottom - extent.top};
}

#endif
