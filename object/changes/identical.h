/* The quick way to know that values have not changed: their declared bytes are the same, and so are those of their
 * lists. It holds only within one document, whose strings never change. Other members are not read, since another
 * thread may be writing them. */
#ifndef OBJECT_CHANGES_IDENTICAL_H
#define OBJECT_CHANGES_IDENTICAL_H

#include "base/hash_map.h"
#include "catalog/shape.h"
#include "object/heap/heap.h"

typedef struct byte_span {
    uint32_t offset, size;
} byte_span;

/* A list, or a C array of structs. */
typedef struct inner_values {
    uint32_t offset;
    uint32_t length; /* 0 for a list */
    uint32_t item_size;
    const struct identity_plan *items; /* NULL if all bytes of the values count */
} inner_values;

/* Where the declared bytes of a struct are. */
typedef struct identity_plan {
    size_t size;
    const uint32_t *words;  /* the offsets of 8 bytes each, which may overlap */
    const byte_span *spans; /* those that are too short or too long for that */
    const inner_values *inner;
    size_t word_count, span_count, inner_count;
    bool is_dense; /* all its bytes are declared, and it has no lists */
    bool is_exact; /* what is not identical also differs: it has no strings, tags or lists */
} identity_plan;

/* Start with its arena's allocator. It goes by the fields' addresses, and so must not outlast them. */
typedef struct identity_plans {
    memory_arena arena;
    hash_map by_fields;
} identity_plans;

/* Leaves it empty. */
void identity_plans_clear(identity_plans *plans);

/* Both give NULL when memory runs out. */
const identity_plan *identity_plan_of_fields(identity_plans *plans, const sheaf_field *fields, size_t count,
                                             size_t size);
const identity_plan *identity_plan_of_struct(identity_plans *plans, const sheaf_shape *shape);

/* How many of `count` structs are identical before the first that is not. The `trusted` ones have no flaws. A list of
 * the `doubted` ones is read only if it is an array of the heap that is long enough. */
size_t count_identical(const doc_heap *heap, const identity_plan *plan, const char *trusted, const char *doubted,
                       size_t count);

/* The same for values of which every byte counts. */
size_t count_equal_values(const char *a, const char *b, size_t size, size_t count);

#endif
