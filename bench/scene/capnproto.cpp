// Cap'n Proto, to and from real objects: one segment that holds it all, not packed, and read where it lies.
#include "bench/scene/arena.hpp"
#include "scene.capnp.h"

#include <capnp/message.h>
#include <capnp/serialize.h>

// MallocMessageBuilder would zero a segment that it was given once more, at the end.
class OneSegment final : public capnp::MessageBuilder
{
    Block block;
    bool is_taken = false;

  public:
    explicit OneSegment(size_t size) : block(size)
    {
        block.clear();
    }

    kj::ArrayPtr<capnp::word> allocateSegment(capnp::uint /*least*/) override
    {
        REQUIRE(!is_taken);
        is_taken = true;
        return {reinterpret_cast<capnp::word *>(block.bytes), block.size / sizeof(capnp::word)};
    }
};

static void write_part(wire::Part::Builder message, Part &part)
{
    message.setKind(part.kind());
    memcpy(message.initName(part.name.size()).begin(), part.name.data(), part.name.size());
    message.setX(part.x);
    message.setY(part.y);
    message.setZ(part.z);
    message.setGroup(part.group);
    message.setLink(number_of(part.link));
    const Extra &extra = part.extra();
    message.setWeight(extra.weight);
    message.setSerial(extra.serial);
    if (part.links.count == 0)
        return;
    auto links = message.initLinks(part.links.count);
    for (size_t i = 0; i < part.links.count; i++)
        links.set(i, number_of(part.links[i]));
}

static void save_scene(void *graph, const char *path)
{
    const auto &scene = *static_cast<Scene *>(graph);
    OneSegment builder((scene.parts.count + 1) * 112);
    auto messages = builder.initRoot<wire::Scene>().initParts(scene.parts.count);
    scene.number_and_visit([&](size_t index, Part &part) { write_part(messages[index], part); });
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    capnp::writeMessageToFd(file, builder);
    REQUIRE(close(file) == 0);
}

static void read_part(Scene &scene, Resolver &resolver, size_t index, wire::Part::Reader message)
{
    Part &part = scene.construct(index, message.getKind());
    const auto name = message.getName();
    part.name = scene.new_text(name.begin(), name.size());
    part.x = message.getX();
    part.y = message.getY();
    part.z = message.getZ();
    part.group = message.getGroup();
    resolver.set(part.link, message.getLink());
    part.extra() = {message.getWeight(), message.getSerial()};
    const auto links = message.getLinks();
    part.links = scene.new_list(links.size());
    for (size_t i = 0; i < part.links.count; i++)
        resolver.set(part.links[i], links[i]);
}

static void *open_scene(const char *path)
{
    const Block file = read_file(path);
    capnp::ReaderOptions options;
    options.traversalLimitInWords = file.size;
    capnp::FlatArrayMessageReader reader(
        {reinterpret_cast<const capnp::word *>(file.bytes), file.size / sizeof(capnp::word)}, options);
    const auto messages = reader.getRoot<wire::Scene>().getParts();
    auto &scene = *new Scene(messages.size(), [&](size_t index) { return messages[index].getKind(); });
    Resolver resolver(scene);
    for (size_t i = 0; i < scene.parts.count; i++)
        read_part(scene, resolver, i, messages[i]);
    return &scene;
}

const contender contenders[] = {{"capnproto", &arena_objects, save_scene, open_scene}, {}};
