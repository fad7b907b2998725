// cereal, which keeps sharing only through std::shared_ptr.
#include <cereal/archives/binary.hpp>
#include <cereal/archives/xml.hpp>
#include <cereal/types/polymorphic.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

struct Part;
using PartPointer = std::shared_ptr<Part>;
#include "bench/scene/objects.hpp"

template <class Archive, int Number> void serialize(Archive &archive, Kind<Number> &part)
{
    using cereal::make_nvp;
    archive(make_nvp("name", part.name), make_nvp("x", part.x), make_nvp("y", part.y), make_nvp("z", part.z),
            make_nvp("group", part.group), make_nvp("link", part.link), make_nvp("links", part.links),
            make_nvp("weight", part.own.weight), make_nvp("serial", part.own.serial));
}

#define REGISTER(number)               \
    CEREAL_REGISTER_TYPE(Kind<number>) \
    CEREAL_REGISTER_POLYMORPHIC_RELATION(Part, Kind<number>)
EACH_KIND(REGISTER)

template <class Archive> static void save_parts(void *graph, const char *path)
{
    Buffered<std::ofstream> file(path);
    Archive archive(file);
    archive(*static_cast<Parts *>(graph));
}

template <class Archive> static void *open_parts(const char *path)
{
    Buffered<std::ifstream> file(path);
    Archive archive(file);
    auto parts = std::make_unique<Parts>();
    archive(*parts);
    return parts.release();
}

const contender contenders[] = {
    {"cereal", &real_objects, save_parts<cereal::BinaryOutputArchive>, open_parts<cereal::BinaryInputArchive>},
    {"cereal-xml", &real_objects, save_parts<cereal::XMLOutputArchive>, open_parts<cereal::XMLInputArchive>},
    {}};
