/* A class whose code is loaded. What stands here does not change while the class lives. */
#ifndef LOADER_CLASS_H
#define LOADER_CLASS_H

#include "catalog/shape.h"
#include "loader/dispatch/memo.h"

#include <sheaf/abi.h>

struct sheaf_class {
    const sheaf_shape *shape;
    sheaf_module *module;
    const sheaf_class *const *ancestry; /* one for each level of the shape, so itself last */
    sheaf_class_record record;          /* its own hooks and flags */
    bool transient;                     /* by its own word or an ancestor's */

    /* The rest is the loader's own. */
    struct declared_class *declared;
    sheaf_class *next_variant; /* the same declaration over another build of its superclass */
    bool lent;                 /* the program has its address, so its ancestors stay even if they are replaced */
    memo *protocols, *casts;
    memory_arena arena;
};

/* These neither lock nor allocate. `caller` may be NULL, and a name is as SHEAF_CAST and SHEAF_AS pass it. */
const void *class_protocol(const sheaf_class *cls, const sheaf_entry *caller, const char *protocol, size_t size);
bool class_is_a(const sheaf_class *cls, const sheaf_entry *caller, const char *class_name);

#endif
