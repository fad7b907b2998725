// The scene's eight classes for the peers, over whichever base class suits the library.
#ifndef BENCH_SCENE_KINDS_HPP
#define BENCH_SCENE_KINDS_HPP

#include <cstdint>

struct Extra {
    double weight = 0;
    int64_t serial = 0;
};

template <class Base, int Number> struct KindOf final : Base {
    Extra own;

    int kind() const override
    {
        return Number;
    }

    Extra &extra() override
    {
        return own;
    }
};

#define EACH_KIND(APPLY) APPLY(0) APPLY(1) APPLY(2) APPLY(3) APPLY(4) APPLY(5) APPLY(6) APPLY(7)

#endif
