/* A third party's module. Its author has engine.h and nothing else of the application. */
#include "engine.h"

SHEAF_MODULE(Cosworth, .version = "2.1.0", .vendor = "cosworth.example", .url = "https://cosworth.example/");

typedef struct Piston {
    Part part;
    double bore, stroke; /* in millimetres */
} Piston;

static double power(const void *self)
{
    const Piston *piston = self;
    return piston->bore * piston->stroke / 100;
}

SHEAF_CLASS(Piston, .super = "Part");
SHEAF_FIELD(Piston, bore);
SHEAF_FIELD(Piston, stroke);
SHEAF_IMPLEMENTS(Piston, Powered, .power = power);
