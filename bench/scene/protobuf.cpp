// Protocol Buffers, bare: messages in an arena are the graph, with indices for references.
#include "bench/scene/contender.h"
#include "scene.pb.h"

#include <algorithm>
#include <fcntl.h>
#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <memory>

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

static void *build_bare(const recipe *scene)
{
    auto messages = std::make_unique<Messages>();
    messages->scene.mutable_parts()->Reserve(static_cast<int>(scene->count));
    for (size_t i = 0; i < scene->count; i++) {
        const part_values values = values_of(scene, i);
        wire::Part &message = *messages->scene.add_parts();
        message.set_kind(values.kind);
        message.set_name(values.name);
        message.set_x(values.x);
        message.set_y(values.y);
        message.set_z(values.z);
        message.set_group(values.group);
        message.set_link(values.link == NO_PART ? 0 : values.link + 1);
        message.mutable_links()->Reserve(static_cast<int>(values.link_count));
        for (size_t j = 0; j < values.link_count; j++)
            message.add_links(values.links[j] + 1);
        message.set_weight(values.weight);
        message.set_serial(values.serial);
    }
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

static const scene_model bare = {build_bare, count_bare, bare_matches, close_bare};

const contender contenders[] = {{"protobuf-bare", &bare, save_bare, open_bare}, {}};
