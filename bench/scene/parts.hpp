// Filling and verifying a vector of parts, for any C++ classes with the scene's members.
#ifndef BENCH_SCENE_PARTS_HPP
#define BENCH_SCENE_PARTS_HPP

#include "bench/scene/contender.h"

template <class Parts> void fill_parts(Parts &parts, const recipe *scene)
{
    for (size_t i = 0; i < scene->count; i++) {
        const part_values values = values_of(scene, i);
        auto &part = *parts[i];
        part.name = values.name;
        SET_NUMBERS(&part, &values);
        part.extra().weight = values.weight;
        part.extra().serial = values.serial;
        part.link = values.link == NO_PART ? nullptr : parts[values.link];
        part.links.resize(values.link_count);
        for (size_t j = 0; j < values.link_count; j++)
            part.links[j] = parts[values.links[j]];
    }
}

template <class Parts> bool part_in_list_matches(const Parts &parts, size_t index, const part_values *values)
{
    auto &part = *parts[index];
    bool same = part.kind() == values->kind && part.name == values->name && SAME_NUMBERS(&part, values) &&
                part.extra().weight == values->weight && part.extra().serial == values->serial &&
                part.link == (values->link == NO_PART ? nullptr : parts[values->link]) &&
                part.links.size() == values->link_count;
    for (size_t i = 0; same && i < values->link_count; i++)
        same = part.links[i] == parts[values->links[i]];
    return same;
}

#endif
