// The scene for the serializers that leave the objects to the program: C++ objects in one block of memory, with their
// names and lists beside them, and the fastest ways to number them, make them and read a file.
#ifndef BENCH_SCENE_ARENA_HPP
#define BENCH_SCENE_ARENA_HPP

#include "bench/scene/kinds.hpp"
#include "bench/scene/memory.hpp"
#include "bench/scene/parts.hpp"

#include <array>
#include <new>
#include <string_view>

template <class Item> struct Span {
    Item *items = nullptr;
    size_t count = 0;

    size_t size() const
    {
        return count;
    }

    Item &operator[](size_t index) const
    {
        return items[index];
    }
};

struct Part {
    std::string_view name;
    double x, y, z;
    int32_t group;
    uint32_t number; // while saving, its index plus 1; it fills padding, and spares a table of pointers
    Part *link;
    Span<Part *> links;

    virtual int kind() const = 0;
    virtual Extra &extra() = 0;

  protected:
    ~Part() = default;
};

// A class's size is looked up and not assumed, since only here do all happen to have the same.
struct PartClass {
    size_t size;
    Part *(*construct)(void *place);
};

#define PART_CLASS(number) \
    PartClass{sizeof(KindOf<Part, number>), [](void *place) -> Part * { return new (place) KindOf<Part, number>; }},
static constexpr std::array<PartClass, KINDS> part_classes = {EACH_KIND(PART_CLASS)};

class Scene
{
    Block block;
    size_t used = 0;

    template <class Item> Item *take(size_t bytes)
    {
        REQUIRE(bytes <= block.size - used);
        void *taken = block.bytes + used;
        used += (bytes + alignof(Part) - 1) & ~(alignof(Part) - 1);
        return static_cast<Item *>(taken);
    }

  public:
    Span<Part *> parts;

    // Every part gets its place first, so that the others can refer to it. Nothing is written there until `construct`.
    template <class KindAt> Scene(size_t count, KindAt kind_at) : block((count + 1) * 256), parts(new_list(count))
    {
        for (size_t i = 0; i < count; i++)
            parts[i] = take<Part>(part_classes.at(kind_at(i)).size);
    }

    Part &construct(size_t index, size_t kind) const
    {
        return *part_classes.at(kind).construct(parts[index]);
    }

    Span<Part *> new_list(size_t count)
    {
        return {take<Part *>(count * sizeof(Part *)), count};
    }

    std::string_view new_text(const char *text, size_t length)
    {
        return {static_cast<char *>(memcpy(take<char>(length), text, length)), length};
    }

    // Numbers the parts, and then visits each while the numbers that a later one needs are on their way to the cache.
    template <class Visit> void number_and_visit(Visit visit) const
    {
        constexpr size_t ahead = 16;
        for (size_t i = 0; i < parts.count; i++)
            parts[i]->number = static_cast<uint32_t>(i + 1);
        for (size_t i = 0; i < parts.count; i++) {
            if (i + ahead < parts.count)
                prefetch_numbers(*parts[i + ahead]);
            visit(i, *parts[i]);
        }
    }

    // Inlined, since the compiler drops a call that only prefetches.
    __attribute__((always_inline)) static void prefetch_numbers(const Part &part)
    {
        if (part.link)
            __builtin_prefetch(&part.link->number);
        for (size_t i = 0; i < part.links.count; i++)
            __builtin_prefetch(&part.links[i]->number);
    }
};

// Turns numbers into references. Each waits in a ring while its entry in the list of parts comes into the cache.
class Resolver
{
    struct Pending {
        Part **reference;
        Part *const *entry;
    };

    Span<Part *> parts;
    Part *none = nullptr;
    std::array<Pending, 64> ring;
    size_t turn = 0;

  public:
    explicit Resolver(const Scene &scene) : parts(scene.parts)
    {
        ring.fill({&none, &none});
    }

    ~Resolver()
    {
        for (const Pending &pending : ring)
            *pending.reference = *pending.entry;
    }

    void set(Part *&reference, size_t number)
    {
        REQUIRE(number <= parts.count);
        Pending &pending = ring[turn++ % ring.size()];
        *pending.reference = *pending.entry;
        pending = {&reference, number ? &parts[number - 1] : &none};
        __builtin_prefetch(pending.entry);
    }
};

inline uint32_t number_of(const Part *part)
{
    return part ? part->number : 0;
}

static void *build_scene(const recipe *wanted)
{
    auto &scene = *new Scene(wanted->count, [](size_t index) { return index % KINDS; });
    for (size_t i = 0; i < wanted->count; i++) {
        const part_values values = values_of(wanted, i);
        Part &part = scene.construct(i, values.kind);
        part.name = scene.new_text(values.name, strlen(values.name));
        SET_NUMBERS(&part, &values);
        part.extra() = {values.weight, values.serial};
        part.link = values.link == NO_PART ? nullptr : scene.parts[values.link];
        part.links = scene.new_list(values.link_count);
        for (size_t j = 0; j < values.link_count; j++)
            part.links[j] = scene.parts[values.links[j]];
    }
    return &scene;
}

static size_t count_parts(void *graph)
{
    return static_cast<Scene *>(graph)->parts.count;
}

static bool part_matches(void *graph, size_t index, const part_values *values)
{
    return part_in_list_matches(static_cast<Scene *>(graph)->parts, index, values);
}

static void close_scene(void *graph)
{
    delete static_cast<Scene *>(graph);
}

static const scene_model arena_objects = {build_scene, count_parts, part_matches, close_scene};

#endif
