/* A plug-in of the mixer. Only its place makes it one. */
#include "studio.h"

typedef struct Reverb {
    Part part;
    double seconds;
} Reverb;

SHEAF_MODULE(Echoes, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Reverb, .super = "Part");
SHEAF_FIELD(Reverb, seconds);
