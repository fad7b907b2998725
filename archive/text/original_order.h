/* The order of the objects and shapes in the text that a document was opened from, so that saving it again moves
 * nothing. */
#ifndef ARCHIVE_TEXT_ORIGINAL_ORDER_H
#define ARCHIVE_TEXT_ORIGINAL_ORDER_H

#include "base/vector.h"
#include "catalog/shape.h"

#include <stdatomic.h>

typedef struct shape_declaration {
    const char *label; /* several may have one label, and then they are the same shape */
    const sheaf_shape *shape;
    size_t position; /* how many objects come before it */
} shape_declaration;

typedef struct original_object {
    uint64_t id;
    size_t declaration; /* the index of its shape's */
} original_object;

/* Counted, because snapshots share it. It never changes once the text is read. */
typedef struct original_order {
    atomic_uint references;
    memory_arena arena;
    unsigned format;
    VECTOR(shape_declaration) declarations;
    VECTOR(original_object) objects;
} original_order;

original_order *original_order_new(const sheaf_allocator *allocator, sheaf_error **error);
original_order *original_order_ref(original_order *order); /* both take NULL */
void original_order_unref(original_order *order);

#endif
