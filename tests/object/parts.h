/* What the tests' application gives to its modules. */
#ifndef TESTS_OBJECT_PARTS_H
#define TESTS_OBJECT_PARTS_H

#include <sheaf/module.h>

typedef struct Part {
    const char *name;
    double mass;
    struct Part *next;
    void *watched; /* weak */
} Part;

typedef struct Engine {
    SHEAF_ARRAY(Part *) parts;
    void *extra;
} Engine;

typedef struct Powered {
    double (*power)(const void *self);
} Powered;

SHEAF_SHARED(Part, .from = "example.org/Workshop");
SHEAF_SHARED(Powered, .from = "example.org/Workshop");

#endif
