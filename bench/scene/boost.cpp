// Boost's XML archive, with plain pointers, and with classes registered in the archive, which is faster than exporting.
#include <boost/archive/xml_iarchive.hpp>
#include <boost/archive/xml_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>

struct Part;
using PartPointer = Part *;
#include "bench/scene/objects.hpp"

using boost::serialization::make_nvp;

template <class Archive> void serialize(Archive &, Part &, unsigned)
{
}

// One function for the base's fields too: base_object would have each part tracked twice.
template <class Archive, int Number> void serialize(Archive &archive, Kind<Number> &part, unsigned)
{
    archive &make_nvp("name", part.name) & make_nvp("x", part.x) & make_nvp("y", part.y) & make_nvp("z", part.z) &
        make_nvp("group", part.group) & make_nvp("link", part.link) & make_nvp("links", part.links) &
        make_nvp("weight", part.own.weight) & make_nvp("serial", part.own.serial);
}

template <class Archive, class Stream> static void transfer(Parts &parts, const char *path)
{
    Buffered<Stream> file(path);
    Archive archive(file, boost::archive::no_codecvt);
#define REGISTER(number)                            \
    archive.template register_type<Kind<number>>(); \
    boost::serialization::void_cast_register<Kind<number>, Part>();
    EACH_KIND(REGISTER)
    archive &make_nvp("parts", parts);
}

static void save_parts(void *graph, const char *path)
{
    transfer<boost::archive::xml_oarchive, std::ofstream>(*static_cast<Parts *>(graph), path);
}

static void *open_parts(const char *path)
{
    auto parts = std::make_unique<Parts>();
    transfer<boost::archive::xml_iarchive, std::ifstream>(*parts, path);
    return parts.release();
}

const contender contenders[] = {{"boost-xml", &real_objects, save_parts, open_parts}, {}};
