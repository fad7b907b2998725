// cereal, which keeps sharing only through std::shared_ptr.
#include <cereal/archives/binary.hpp>
#include <cereal/types/polymorphic.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

struct Part;
using PartPointer = std::shared_ptr<Part>;
#include "bench/scene/objects.hpp"

template <class Archive, int Number> void serialize(Archive &archive, Kind<Number> &part)
{
    archive(part.name, part.x, part.y, part.z, part.group, part.link, part.links, part.own.weight, part.own.serial);
}

#define REGISTER(number)               \
    CEREAL_REGISTER_TYPE(Kind<number>) \
    CEREAL_REGISTER_POLYMORPHIC_RELATION(Part, Kind<number>)
EACH_KIND(REGISTER)

static void save_parts(void *graph, const char *path)
{
    Buffered<std::ofstream> file(path);
    cereal::BinaryOutputArchive archive(file);
    archive(*static_cast<Parts *>(graph));
}

static void *open_parts(const char *path)
{
    Buffered<std::ifstream> file(path);
    cereal::BinaryInputArchive archive(file);
    auto parts = std::make_unique<Parts>();
    archive(*parts);
    return parts.release();
}

const contender contenders[] = {{"cereal", &real_objects, save_parts, open_parts}, {}};
