/* The scene's structs, as the host gives them to its modules. */
#ifndef BENCH_SCENE_CLASSES_H
#define BENCH_SCENE_CLASSES_H

#include <sheaf/module.h>

typedef struct Part {
    const char *name;
    double x, y, z;
    int32_t group;
    struct Part *link;
    SHEAF_ARRAY(struct Part *) links;
} Part;
SHEAF_SHARED(Part, .from = "example.org/Bench", .layout = 1);

/* How each of the eight classes begins. */
typedef struct Kind {
    Part part;
    double weight;
    int64_t serial;
} Kind;

/* A protocol, and a table to import. */
typedef struct Weighed {
    double (*weight)(const void *self);
} Weighed;
SHEAF_SHARED(Weighed, .from = "example.org/Bench", .layout = 1);

typedef struct Scales {
    double (*weight)(const void *part);
} Scales;

#endif
