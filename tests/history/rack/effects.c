/* Release 2 adds members to a struct that has no tag, and a reference. 3 renames a member. */
#include "tests/history/rack/rack.h"

#include <stdlib.h>

SHEAF_MODULE(Effects, .version = QUOTED(RELEASE) ".0.0", .vendor = "example.org");

typedef struct Point {
    int x;
#if RELEASE >= 2
    int slide;
    void *anchor;
#endif
#if RELEASE >= 3
    double height;
#define Y height
#else
    double y;
#define Y y
#endif
} Point;
SHEAF_STRUCT(Point);
SHEAF_FIELD(Point, x);
#if RELEASE >= 2
SHEAF_FIELD(Point, slide, .initial = 1);
SHEAF_REF(Point, anchor, void);
#endif
#if RELEASE >= 3
SHEAF_FIELD(Point, height, .was = "y");
#else
SHEAF_FIELD(Point, y);
#endif

typedef struct Curve {
    Part part;
    SHEAF_ARRAY(Point) points;
    void *sample;
} Curve;

static int by_x(const void *a, const void *b)
{
    return ((const Point *)a)->x - ((const Point *)b)->x;
}

static void edit_curve(void *self, void *peer, void *target, uint64_t dice)
{
    Curve *curve = self, *other = peer;
    Point point = {.x = (int)roll(&dice, 100)};
    point.Y = roll(&dice, 100);
#if RELEASE >= 2
    point.slide = (int)roll(&dice, 100);
    point.anchor = roll(&dice, 2) ? target : NULL;
#endif
    if (roll(&dice, 8) == 0)
        curve->sample = RELEASE >= 2 ? target : NULL;
    else
        EDIT_LIST(sheaf_doc_of(self), curve->points, other->points, &dice, point, by_x);
}

SHEAF_CLASS(Curve, .super = "Part");
SHEAF_VALUES(Curve, points, Point);
#if RELEASE >= 2
SHEAF_REF(Curve, sample, void);
#endif
SHEAF_IMPLEMENTS(Curve, Editable, .edit = edit_curve);
