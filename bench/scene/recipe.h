/* The scene: a root that lists `count` parts, of eight classes in turn. Each part's values follow from its index. */
#ifndef BENCH_SCENE_RECIPE_H
#define BENCH_SCENE_RECIPE_H

#include "bench/harness.h"

#include <stdio.h>

enum {
    KINDS = 8,
    MOST_LINKS = 3
};

#define NO_PART SIZE_MAX

typedef struct recipe {
    size_t count;
    bool earlier; /* references go only to earlier parts, not to any */
} recipe;

typedef struct part_values {
    int kind;
    char name[32];
    double x, y, z, weight;
    int32_t group;
    int64_t serial;
    size_t link, link_count, links[MOST_LINKS]; /* indices; `link` may be NO_PART */
} part_values;

static inline part_values values_of(const recipe *scene, size_t index)
{
    uint64_t seed = (uint64_t)index * 16;
    size_t targets = scene->earlier ? index : scene->count;
    part_values part;
    part.kind = (int)(index % KINDS);
    snprintf(part.name, sizeof part.name, "part-%zu", index);
    part.x = random_double(seed++);
    part.y = random_double(seed++);
    part.z = random_double(seed++);
    part.weight = random_double(seed++);
    part.group = (int32_t)(index % 17);
    part.serial = (int64_t)scramble(seed++);
    part.link = targets ? scramble(seed++) % targets : NO_PART;
    part.link_count = targets ? scramble(seed++) % (MOST_LINKS + 1) : 0;
    for (size_t i = 0; i < part.link_count; i++)
        part.links[i] = scramble(seed++) % targets;
    return part;
}

/* For any struct with members of these names. */
#define SET_NUMBERS(part, values) \
    ((part)->x = (values)->x, (part)->y = (values)->y, (part)->z = (values)->z, (part)->group = (values)->group)
#define SAME_NUMBERS(part, values)                                                       \
    ((part)->x == (values)->x && (part)->y == (values)->y && (part)->z == (values)->z && \
     (part)->group == (values)->group)

#endif
