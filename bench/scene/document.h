/* The scene as a Sheaf document, and the host that declares its base class and its root. */
#ifndef BENCH_SCENE_DOCUMENT_H
#define BENCH_SCENE_DOCUMENT_H

#include "bench/host.h"
#include "bench/scene/classes.h"
#include "bench/scene/recipe.h"

typedef struct Scene {
    SHEAF_ARRAY(Part *) parts;
} Scene;

/* With a folder of modules that the benchmark has built, such as "kinds" or "revised". */
sheaf_runtime *scene_runtime(const char *modules);

sheaf_doc *build_scene(sheaf_runtime *runtime, const recipe *scene);
bool part_matches(const Scene *root, size_t index, const part_values *values);
void verify_scene(const sheaf_doc *doc, const recipe *scene);

#endif
