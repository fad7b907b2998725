// The scene for the archivers. The includer first declares Part, and PartPointer as its library wants it.
#ifndef BENCH_SCENE_OBJECTS_HPP
#define BENCH_SCENE_OBJECTS_HPP

#include "bench/scene/kinds.hpp"
#include "bench/scene/parts.hpp"

#include <array>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

struct Part {
    std::string name;
    double x = 0, y = 0, z = 0;
    int32_t group = 0;
    PartPointer link{};
    std::vector<PartPointer> links;

    virtual ~Part() = default;
    virtual int kind() const = 0;
    virtual Extra &extra() = 0;
};

template <int Number> using Kind = KindOf<Part, Number>;
using Parts = std::vector<PartPointer>;

template <class Class, class Pointer = PartPointer> Pointer make()
{
    if constexpr (std::is_pointer_v<Pointer>)
        return new Class;
    else
        return std::make_shared<Class>();
}

static PartPointer make_part(size_t kind)
{
#define MAKER(number) make<Kind<number>>,
    static constexpr std::array<PartPointer (*)(), KINDS> makers = {EACH_KIND(MAKER)};
    return makers.at(kind)();
}

static void *build_parts(const recipe *scene)
{
    auto &parts = *new Parts(scene->count);
    for (size_t i = 0; i < scene->count; i++)
        parts[i] = make_part(i % KINDS);
    fill_parts(parts, scene);
    return &parts;
}

static size_t count_parts(void *graph)
{
    return static_cast<Parts *>(graph)->size();
}

static bool part_matches(void *graph, size_t index, const part_values *values)
{
    return part_in_list_matches(*static_cast<Parts *>(graph), index, values);
}

inline void release(Part *part)
{
    delete part;
}

// Counted references go in cycles.
inline void release(const std::shared_ptr<Part> &part)
{
    part->link = nullptr;
    part->links.clear();
}

static void close_parts(void *graph)
{
    const std::unique_ptr<Parts> parts(static_cast<Parts *>(graph));
    for (const auto &part : *parts)
        release(part);
}

static const scene_model real_objects = {build_parts, count_parts, part_matches, close_parts};

// A file stream with a buffer worth having.
template <class Stream> class Buffered : public Stream
{
    char space[1 << 16];

  public:
    explicit Buffered(const char *path)
    {
        this->rdbuf()->pubsetbuf(space, sizeof space);
        this->open(path, std::ios::binary);
        REQUIRE(this->is_open());
    }

    // While the buffer still exists.
    ~Buffered() override
    {
        this->close();
    }
};

#endif
