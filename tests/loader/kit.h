/* What the host of these tests gives to module authors. */
#ifndef TESTS_LOADER_KIT_H
#define TESTS_LOADER_KIT_H

#include <sheaf/module.h>

#include <stdio.h>

typedef struct Part {
    int mass;
    struct Part *next;
} Part;

typedef struct Powered {
    int (*power)(const void *self);
} Powered;

typedef struct Sums {
    int (*sum)(int value);
} Sums;

SHEAF_SHARED(Part, .from = "example.org/Host", .layout = 1);
SHEAF_SHARED(Powered, .from = "example.org/Host", .layout = 1);

/* Leaves a word in the file that take_trail reads. */
static inline bool mark(const char *who, const char *what)
{
    FILE *trail = fopen("trail", "a");
    return trail && fprintf(trail, "%s:%s ", who, what) > 0 && fclose(trail) == 0;
}

#endif
