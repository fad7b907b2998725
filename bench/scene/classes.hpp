// The scene's base class in C++, as the host gives it to its modules.
#ifndef BENCH_SCENE_CLASSES_HPP
#define BENCH_SCENE_CLASSES_HPP

#include <sheaf/sheaf.hpp>

struct Extra {
    double &weight;
    int64_t &serial;
};

struct Part {
    std::string name;
    double x = 0, y = 0, z = 0;
    int32_t group = 0;
    Part *link = nullptr;
    std::vector<Part *> links;

    virtual ~Part() = default;
    virtual int kind() const = 0;
    virtual Extra extra() = 0;
};
SHEAF_SHARED(Part, .from = "example.org/Bench", .layout = 1);

#endif
