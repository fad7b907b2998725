/* What a built-in class does about the things that it holds beside its declared fields. */
#ifndef OBJECT_BUILTIN_BUILTIN_OPERATIONS_H
#define OBJECT_BUILTIN_BUILTIN_OPERATIONS_H

#include "catalog/shape.h"
#include "object/heap/object_map.h"

/* Any function may be NULL. */
typedef struct builtin_operations {
    const char *class_name;
    bool is_copied_with_holder; /* a strong reference to it is followed, whatever the selection says */

    /* Its fields were filled by an open, a copy or an undo. */
    void (*did_open)(void *object);

    /* One of its fields was set by name. Unlike did_open, it takes no longer for a large object. */
    void (*did_edit)(void *object);

    void (*finalize)(void *object);

    /* Gives a new copy what the original has beside its fields. */
    void (*copy_content)(void *copy, const void *original);

    /* The fields of a copy in another document were filled from the original's. */
    bool (*did_copy_across)(void *copy, const void *original, sheaf_error **error);

    /* Stores whether two objects of the class differ in that. */
    bool (*compare_content)(const void *a, const void *b, bool *differs, sheaf_error **error);

    /* Lets go of these objects, where clearing each reference to them would not do. */
    void (*detach)(void *holder, const object_set *detached);
} builtin_operations;

extern const builtin_operations attachment_operations, dictionary_operations, link_operations, requirement_operations;

/* Whether the built-in module declares this class. */
bool level_is_builtin(const shape_level *level);

/* Those of the class at the root of this ancestry. NULL if it is not built in, or is nothing but its fields. */
const builtin_operations *builtin_operations_of(const sheaf_shape *shape);

/* Walks the objects of one built-in class: NULL gives the first, and the last gives NULL. */
void *doc_next_builtin(const sheaf_doc *doc, const builtin_operations *builtin, const void *previous);

#endif
