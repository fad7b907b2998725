/* A module whose class sets a default, and checks what it is about to save. */
#include "engine.h"

SHEAF_MODULE(Ignition, .version = "1.0.0", .vendor = "example.org", .url = "https://example.org/ignition");

typedef struct SparkPlug {
    Part part;
    double gap; /* in millimetres */
} SparkPlug;

static bool set_defaults(void *self, sheaf_error **error)
{
    (void)error;
    ((SparkPlug *)self)->gap = 0.8;
    return true;
}

static bool check_gap(void *self, sheaf_error **error)
{
    return ((const SparkPlug *)self)->gap > 0 || sheaf_fail(error, "a spark plug needs a gap");
}

SHEAF_CLASS(SparkPlug, .super = "Part", .init = set_defaults, .will_save = check_gap);
SHEAF_FIELD(SparkPlug, gap);
