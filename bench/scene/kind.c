/* The module KitN with the class KindN, for -DKIND=N. With -DREVISED it is the next version of both, and with
 * -DGROWN the class has only gained a field. */
#include "bench/scene/classes.h"

#ifndef KIND
#define KIND 0
#endif

#define PASTE(word, number) word##number
#define NUMBERED(word, number) PASTE(word, number)
#define MODULE NUMBERED(Kit, KIND)
#define CLASS NUMBERED(Kind, KIND)

#ifdef REVISED
typedef struct CLASS {
    Part part;
    double mass;
    int64_t serial;
    double grams;
} CLASS;

static bool migrate(void *self, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)old_version;
    CLASS *part = self;
    bool found = sheaf_get_double(old, "weight", &part->grams, error);
    part->grams *= 1000;
    return found;
}

SHEAF_MODULE(MODULE, .version = "1.1.0", .vendor = "example.org");
SHEAF_CLASS(CLASS, .super = "Part", .version = 2, .migrate = migrate);
SHEAF_FIELD(CLASS, mass, .was = "weight");
SHEAF_FIELD(CLASS, grams);
#elif defined(GROWN)
typedef struct CLASS {
    Part part;
    double weight;
    int64_t serial;
    double opacity;
} CLASS;

SHEAF_MODULE(MODULE, .version = "1.1.0", .vendor = "example.org");
SHEAF_CLASS(CLASS, .super = "Part");
SHEAF_FIELD(CLASS, weight);
SHEAF_FIELD(CLASS, opacity);
#else
typedef Kind CLASS;

SHEAF_MODULE(MODULE, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(CLASS, .super = "Part");
SHEAF_FIELD(CLASS, weight);
#endif
SHEAF_FIELD(CLASS, serial);

static double weight(const void *self)
{
    return ((const Kind *)self)->weight;
}

#define IS_WEIGHED(Type) SHEAF_IMPLEMENTS(Type, Weighed, .weight = weight)
IS_WEIGHED(CLASS);

#if KIND == 0
static const Scales scales = {.weight = weight};
SHEAF_EXPORT(Scales, scales);
#endif
