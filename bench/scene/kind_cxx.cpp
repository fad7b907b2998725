// The module KitN with the C++ class KindN, for -DKIND=N.
#include "bench/scene/classes.hpp"

#ifndef KIND
#define KIND 0
#endif

#define PASTE(word, number) word##number
#define NUMBERED(word, number) PASTE(word, number)
#define CLASS NUMBERED(Kind, KIND)

class CLASS final : public Part
{
    double weight = 0;
    int64_t serial = 0;

  public:
    int kind() const override
    {
        return KIND;
    }

    Extra extra() override
    {
        return {weight, serial};
    }
};

SHEAF_MODULE(NUMBERED(Kit, KIND), .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(CLASS, .super = "Part");
SHEAF_FIELD(CLASS, weight);
SHEAF_FIELD(CLASS, serial);
