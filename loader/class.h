/* A class whose code is loaded. What the higher floors read of it never changes. */
#ifndef LOADER_CLASS_H
#define LOADER_CLASS_H

#include "catalog/shape.h"

#include <sheaf/abi.h>

struct sheaf_class {
    const sheaf_shape *shape;
    sheaf_module *module;
    const sheaf_class *const *ancestry; /* one for each level of the shape, so itself last */
    sheaf_class_record record;          /* its own hooks and flags */
    bool transient;                     /* its objects are not saved: it or an ancestor is declared so */

    /* The fields that are managed members. If it has any, its shape is larger than its struct: a byte for the object
     * floor lies at `struct_size`, and then come their mirrors. */
    const sheaf_field *const *managed_fields;
    size_t managed_count, struct_size;

    /* The rest is the loader's own. */
    struct declared_class *declared;
    sheaf_class *next_variant; /* the same declaration over another build of its superclass */
    bool given_to_program;     /* the program has its address, so its ancestors stay even if replaced */
    struct answer_cache *protocols, *casts;
    memory_arena arena;
};

/* These neither lock nor allocate. `caller` may be NULL, and a name is as SHEAF_CAST and SHEAF_AS pass it. */
const void *class_protocol(const sheaf_class *cls, const sheaf_entry *caller, const char *protocol, size_t size);
bool class_is_a(const sheaf_class *cls, const sheaf_entry *caller, const char *class_name);

#endif
