// What the studio gives to the authors of plug-ins.
#ifndef STUDIO_H
#define STUDIO_H

#include <sheaf/sheaf.hpp>

struct Effect {
    bool is_on = true;

    virtual ~Effect() = default;
    virtual void process(std::vector<float> &samples) const = 0;
};
SHEAF_SHARED(Effect, .from = "example.org/Studio");

#endif
