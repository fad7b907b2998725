/* How a text was laid out when it was read, so that saving it again moves nothing. */
#ifndef ARCHIVE_TEXT_OUTLINE_H
#define ARCHIVE_TEXT_OUTLINE_H

#include "archive/text/text_form.h"
#include "base/vector.h"

#include <stdatomic.h>

typedef struct declaration {
    const char *label; /* several may have one label, and then they are the same shape */
    const sheaf_shape *shape;
    size_t position; /* how many objects come before it */
} declaration;

typedef struct outline_object {
    uint64_t id;
    size_t declaration;
} outline_object;

struct outline {
    atomic_uint references;
    memory_arena arena;
    VECTOR(declaration) declarations;
    VECTOR(outline_object) objects;
};

outline *outline_new(const sheaf_allocator *allocator, sheaf_error **error);

#endif
