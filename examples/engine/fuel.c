/* cc -shared -fPIC fuel.c -o modules/FuelSystem.so $(pkg-config --cflags --libs sheaf) */
#include "engine.h"

SHEAF_MODULE(FuelSystem, .version = "1.2.0", .vendor = "example.org", .url = "https://example.org/fuel");

typedef struct FuelInjector {
    Part part; /* the superclass comes first */
    double flow;
    SHEAF_ARRAY(float) curve;
    Part *feeds;
} FuelInjector;

static double power(const void *self)
{
    return 3 * ((const FuelInjector *)self)->flow;
}

SHEAF_CLASS(FuelInjector, .super = "Part");
SHEAF_FIELD(FuelInjector, flow, .was = "rate");
SHEAF_LIST(FuelInjector, curve);
SHEAF_REF(FuelInjector, feeds, Part);
SHEAF_IMPLEMENTS(FuelInjector, Powered, .power = power);
