/* engine.h, which the application gives to module authors */
#include <sheaf/module.h>
typedef struct Part {
    const char *name;
    double mass;
} Part;
typedef struct Engine {
    SHEAF_ARRAY(Part *) parts;
} Engine;
typedef struct Powered {
    double (*power)(const void *self);
} Powered; /* a protocol */
SHEAF_SHARED(Part, .from = "example.org/EngineBuilder", .layout = 1);
SHEAF_SHARED(Powered, .from = "example.org/EngineBuilder", .layout = 1);
