/* What the studio gives to module authors. */
#ifndef STUDIO_H
#define STUDIO_H

#include <sheaf/module.h>

/* A piece of equipment. */
typedef struct Part {
    int mass;
    struct Part *next;
} Part;
SHEAF_SHARED(Part, .from = "example.org/Host", .layout = 1);

typedef struct Powered {
    int (*watts)(const void *self);
} Powered;
SHEAF_SHARED(Powered, .from = "example.org/Host", .layout = 1);

#endif
