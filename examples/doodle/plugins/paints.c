/* Gradients. A module needs no code at all: Doodle fills these fields by their names. */
#include "../doodle.h"

SHEAF_MODULE(Paints, .version = "1.0.0", .vendor = "example.org", .url = "https://example.org/doodle/paints");

typedef struct LinearGradient {
    Element element;
    double x1, y1, x2, y2;
} LinearGradient;

SHEAF_CLASS(LinearGradient, .super = "Element", .tags = "linearGradient");
SHEAF_FIELD(LinearGradient, x1);
SHEAF_FIELD(LinearGradient, y1);
SHEAF_FIELD(LinearGradient, x2);
SHEAF_FIELD(LinearGradient, y2);

typedef struct RadialGradient {
    Element element;
    double cx, cy, r, fx, fy;
} RadialGradient;

SHEAF_CLASS(RadialGradient, .super = "Element", .tags = "radialGradient");
SHEAF_FIELD(RadialGradient, cx);
SHEAF_FIELD(RadialGradient, cy);
SHEAF_FIELD(RadialGradient, r);
SHEAF_FIELD(RadialGradient, fx);
SHEAF_FIELD(RadialGradient, fy);

typedef struct Stop {
    Element element;
    double offset;
} Stop;

SHEAF_CLASS(Stop, .super = "Element", .tags = "stop");
SHEAF_FIELD(Stop, offset);
