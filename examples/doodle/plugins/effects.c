/* Filters and masks. */
#include "../doodle.h"

SHEAF_MODULE(Effects, .version = "1.0.0", .vendor = "example.org", .url = "https://example.org/doodle/effects");

typedef struct Effect {
    Element element;
    double x, y, width, height;
} Effect;

SHEAF_CLASS(Effect, .super = "Element", .tags = "filter mask");
SHEAF_FIELD(Effect, x);
SHEAF_FIELD(Effect, y);
SHEAF_FIELD(Effect, width);
SHEAF_FIELD(Effect, height);

typedef struct Blur {
    Element element;
    SHEAF_ARRAY(double) stdDeviation;
} Blur;

SHEAF_CLASS(Blur, .super = "Element", .tags = "feGaussianBlur");
SHEAF_LIST(Blur, stdDeviation);

typedef struct Offset {
    Element element;
    double dx, dy;
} Offset;

SHEAF_CLASS(Offset, .super = "Element", .tags = "feOffset");
SHEAF_FIELD(Offset, dx);
SHEAF_FIELD(Offset, dy);

typedef struct ColorMatrix {
    Element element;
    SHEAF_ARRAY(double) values;
} ColorMatrix;

SHEAF_CLASS(ColorMatrix, .super = "Element", .tags = "feColorMatrix");
SHEAF_LIST(ColorMatrix, values);
