/* How a test has a module edit its objects, each in its own language. */
#ifndef TESTS_CXX_TWIN_EDITING_H
#define TESTS_CXX_TWIN_EDITING_H

#include <stddef.h>

typedef struct random_edit {
    size_t kind, index, other_index; /* any numbers */
    int number;
    const char *text;
    struct Part *target; /* may be NULL */
} random_edit;

typedef struct Editing {
    void (*edit)(void *self, const random_edit *edit);
    void (*describe)(const void *self, char *out, size_t size); /* what the module's own code sees */
} Editing;

#endif
