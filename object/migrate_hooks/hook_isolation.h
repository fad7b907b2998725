/* Keeps each object's migrate hooks from the work of the others'. What an object's own hooks change is *withheld* until
 * all have run. What the hooks of other objects have changed in it is set aside while its own run. */
#ifndef OBJECT_MIGRATE_HOOKS_HOOK_ISOLATION_H
#define OBJECT_MIGRATE_HOOKS_HOOK_ISOLATION_H

#include "object/heap/layout.h"

/* A field that its object's hooks have changed. It has its earlier values again meanwhile. */
typedef struct withheld_result {
    uint32_t index; /* of the object's move */
    void *object;
    const sheaf_field *field;
    union {
        uint64_t word; /* if the member is no larger */
        const void *bytes;
    } result;
    const void *earlier; /* those of a flat member before; of any other, a digest */
} withheld_result;

typedef struct hook_isolation {
    VECTOR(withheld_result) withheld;
    memory_arena arena;
    char *pristine; /* in one piece, which the system gives large pages */
    size_t pristine_used;
} hook_isolation;

void isolation_free(hook_isolation *isolation);

/* What isolation_keep_pristine needs for an object. */
size_t isolation_pristine_size(const void *object);

/* For `count` objects, whose pristine sizes come to `size`. False when memory runs out. */
bool isolation_reserve(hook_isolation *isolation, size_t count, size_t size);

/* Gives a copy of an object's struct, for a time when no hook has run. */
const void *isolation_keep_pristine(hook_isolation *isolation, const void *object);

typedef struct isolated_object {
    size_t index;
    char *object;
    const char *pristine;
    char *before;       /* the fields that are not flat, as its own hooks find them; NULL if it has none */
    char *set_aside;    /* what other hooks had made of them, or NULL */
    bool *is_set_aside; /* for each field */
} isolated_object;

/* Call these before and after the object's own hooks. They give false when memory runs out. */
bool isolation_begin(isolated_object *isolated, memory_arena *scratch);
bool isolation_end(hook_isolation *isolation, const isolated_object *isolated);

typedef enum release_outcome {
    RESULT_RELEASED,
    RESULT_CLASHES, /* another object's hook has changed the field too */
    RESULT_NO_MEMORY
} release_outcome;

/* Gives the field its result, once all hooks have run. What other hooks have appended to a list follows it. */
release_outcome isolation_release(const withheld_result *withheld);

#endif
