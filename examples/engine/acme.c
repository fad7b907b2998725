/* Another vendor's module, which happens to have a Piston too. */
#include "engine.h"

SHEAF_MODULE(Acme, .version = "0.9.0", .vendor = "acme.example", .url = "https://acme.example/");

typedef struct Piston {
    Part part;
    double bore;
} Piston;

SHEAF_CLASS(Piston, .super = "Part");
SHEAF_FIELD(Piston, bore);
