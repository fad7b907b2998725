// A module in C++. Sheaf runs the constructor and destructor, so a class may hold members that it does not declare.
#include "studio.h"

#include <string>

struct Sign {
    Part part;
    int watts_per_letter = 5;
    std::string words = "Quiet, please: recording";
};

static int watts(const void *self)
{
    const auto *sign = static_cast<const Sign *>(self);
    return sign->watts_per_letter * static_cast<int>(sign->words.size());
}

SHEAF_MODULE(Signs, .version = "1.0.0", .vendor = "example.org");
SHEAF_CLASS(Sign, .super = "Part");
SHEAF_FIELD(Sign, watts_per_letter);
SHEAF_IMPLEMENTS(Sign, Powered, watts);
