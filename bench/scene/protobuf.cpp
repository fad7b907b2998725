// Protocol Buffers: bare, where messages in an arena are the graph, and converted to and from real objects.
#include "scene.pb.h"

#include <fcntl.h>
#include <google/protobuf/io/zero_copy_stream_impl.h>

struct Part;
using PartPointer = Part *;
#include "bench/scene/objects.hpp"

namespace io = google::protobuf::io;
using google::protobuf::Arena;
using google::protobuf::ArenaOptions;

constexpr int block_size = 1 << 16;

static ArenaOptions large_blocks()
{
    ArenaOptions options;
    options.start_block_size = block_size;
    options.max_block_size = 1 << 20;
    return options;
}

struct Messages {
    Arena arena{large_blocks()};
    wire::Scene &scene = *Arena::CreateMessage<wire::Scene>(&arena);
};

static std::unique_ptr<Messages> to_messages(const Parts &parts)
{
    auto messages = std::make_unique<Messages>();
    uint32_t number = 0;
    for (Part *part : parts)
        part->number = ++number;
    messages->scene.mutable_parts()->Reserve(static_cast<int>(parts.size()));
    for (Part *part : parts) {
        wire::Part &message = *messages->scene.add_parts();
        message.set_kind(part->kind());
        message.set_name(part->name);
        message.set_x(part->x);
        message.set_y(part->y);
        message.set_z(part->z);
        message.set_group(part->group);
        message.set_link(part->link ? part->link->number : 0);
        message.mutable_links()->Reserve(static_cast<int>(part->links.size()));
        for (const Part *link : part->links)
            message.add_links(link->number);
        message.set_weight(part->extra().weight);
        message.set_serial(part->extra().serial);
    }
    return messages;
}

static Parts *to_objects(const wire::Scene &scene)
{
    auto &parts = *new Parts;
    parts.reserve(scene.parts_size());
    for (const wire::Part &message : scene.parts())
        parts.push_back(make_part(message.kind()));
    size_t index = 0;
    for (const wire::Part &message : scene.parts()) {
        Part &part = *parts[index++];
        part.name = message.name();
        part.x = message.x();
        part.y = message.y();
        part.z = message.z();
        part.group = message.group();
        part.link = message.link() ? parts.at(message.link() - 1) : nullptr;
        part.links.reserve(message.links_size());
        for (const uint32_t link : message.links())
            part.links.push_back(parts.at(link - 1));
        part.extra() = {message.weight(), message.serial()};
    }
    return &parts;
}

static void *build_bare(const recipe *scene)
{
    void *parts = build_parts(scene);
    auto messages = to_messages(*static_cast<Parts *>(parts));
    close_parts(parts);
    return messages.release();
}

static size_t count_bare(void *graph)
{
    return static_cast<Messages *>(graph)->scene.parts_size();
}

static bool bare_matches(void *graph, size_t index, const part_values *values)
{
    const wire::Part &part = static_cast<Messages *>(graph)->scene.parts(static_cast<int>(index));
    return static_cast<int>(part.kind()) == values->kind && part.name() == values->name && part.x() == values->x &&
           part.y() == values->y && part.z() == values->z && part.group() == values->group &&
           part.weight() == values->weight && part.serial() == values->serial &&
           part.link() == (values->link == NO_PART ? 0 : values->link + 1) &&
           std::equal(part.links().begin(), part.links().end(), values->links, values->links + values->link_count,
                      [](uint32_t number, size_t wanted) { return number == wanted + 1; });
}

static void close_bare(void *graph)
{
    delete static_cast<Messages *>(graph);
}

static void save_bare(void *graph, const char *path)
{
    io::FileOutputStream file(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), block_size);
    REQUIRE(static_cast<Messages *>(graph)->scene.SerializeToZeroCopyStream(&file) && file.Close());
}

static void *open_bare(const char *path)
{
    auto messages = std::make_unique<Messages>();
    io::FileInputStream file(open(path, O_RDONLY | O_CLOEXEC), block_size);
    REQUIRE(messages->scene.ParseFromZeroCopyStream(&file) && file.Close());
    return messages.release();
}

static void save_objects(void *graph, const char *path)
{
    save_bare(to_messages(*static_cast<Parts *>(graph)).get(), path);
}

static void *open_objects(const char *path)
{
    const std::unique_ptr<Messages> messages(static_cast<Messages *>(open_bare(path)));
    return to_objects(messages->scene);
}

static const scene_model bare = {build_bare, count_bare, bare_matches, close_bare};

const contender contenders[] = {
    {"protobuf", &real_objects, save_objects, open_objects}, {"protobuf-bare", &bare, save_bare, open_bare}, {}};
