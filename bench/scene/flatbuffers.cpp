// FlatBuffers, to and from real objects: one buffer that never grows, and read where it lies. Its verifier runs first,
// since its accessors check nothing, where Sheaf and Cap'n Proto both refuse a file that points outside itself.
#include "bench/scene/arena.hpp"
#include "scene_generated.h"

#include <memory>

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

class OneBuffer final : public flatbuffers::Allocator
{
    std::unique_ptr<Block> block;

  public:
    uint8_t *allocate(size_t size) override
    {
        REQUIRE(!block);
        block = std::make_unique<Block>(size);
        return block->bytes;
    }

    void deallocate(uint8_t * /*bytes*/, size_t /*size*/) override
    {
        block.reset();
    }
};

static Offset<wire::Part> write_part(FlatBufferBuilder &builder, Part &part)
{
    const auto name = builder.CreateString(part.name.data(), part.name.size());
    Offset<flatbuffers::Vector<uint32_t>> links;
    if (part.links.count > 0) {
        uint32_t *numbers = nullptr;
        links = builder.CreateUninitializedVector(part.links.count, &numbers);
        for (size_t i = 0; i < part.links.count; i++)
            numbers[i] = number_of(part.links[i]);
    }
    const Extra &extra = part.extra();
    return wire::CreatePart(builder, part.kind(), name, part.x, part.y, part.z, part.group, number_of(part.link), links,
                            extra.weight, extra.serial);
}

static void save_scene(void *graph, const char *path)
{
    const auto &scene = *static_cast<Scene *>(graph);
    OneBuffer buffer;
    FlatBufferBuilder builder((scene.parts.count + 8) * 128, &buffer);
    std::vector<Offset<wire::Part>> tables(scene.parts.count);
    scene.number_and_visit([&](size_t index, Part &part) { tables[index] = write_part(builder, part); });
    builder.Finish(wire::CreateScene(builder, builder.CreateVector(tables)));
    write_file(path, builder.GetBufferPointer(), builder.GetSize());
}

static void read_part(Scene &scene, Resolver &resolver, size_t index, const wire::Part &table)
{
    Part &part = scene.construct(index, table.kind());
    part.name = scene.new_text(table.name()->data(), table.name()->size());
    part.x = table.x();
    part.y = table.y();
    part.z = table.z();
    part.group = table.group();
    resolver.set(part.link, table.link());
    part.extra() = {table.weight(), table.serial()};
    const auto *links = table.links();
    if (!links)
        return;
    part.links = scene.new_list(links->size());
    for (size_t i = 0; i < part.links.count; i++)
        resolver.set(part.links[i], links->Get(i));
}

static void *open_scene(const char *path)
{
    const Block file = read_file(path);
    flatbuffers::Verifier verifier(file.bytes, file.size, 2, UINT32_MAX);
    REQUIRE(wire::VerifySceneBuffer(verifier));
    const auto &tables = *wire::GetScene(file.bytes)->parts();
    auto &scene = *new Scene(tables.size(), [&](size_t index) { return tables[index]->kind(); });
    Resolver resolver(scene);
    for (size_t i = 0; i < scene.parts.count; i++)
        read_part(scene, resolver, i, *tables[i]);
    return &scene;
}

const contender contenders[] = {{"flatbuffers", &arena_objects, save_scene, open_scene}, {}};
