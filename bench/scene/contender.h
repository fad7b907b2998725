/* One way to keep the scene in a file. A program is main.c and one library's list of these. */
#ifndef BENCH_SCENE_CONTENDER_H
#define BENCH_SCENE_CONTENDER_H

#include "bench/scene/recipe.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct scene_model {
    void *(*build)(const recipe *scene);
    size_t (*count)(void *graph);
    bool (*matches)(void *graph, size_t index, const part_values *values); /* class, fields and references */
    void (*close)(void *graph);
} scene_model;

typedef struct contender {
    const char *name;
    const scene_model *model;
    void (*save)(void *graph, const char *path);
    void *(*open)(const char *path);
} contender;

extern const contender contenders[]; /* up to one with no name */

#ifdef __cplusplus
}
#endif

#endif
