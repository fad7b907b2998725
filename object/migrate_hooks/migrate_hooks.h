/* Running the migrate hooks of a migration's replacements, so that the result does not depend on their order: each hook
 * sees the other objects as they were before their own hooks ran. */
#ifndef OBJECT_MIGRATE_HOOKS_MIGRATE_HOOKS_H
#define OBJECT_MIGRATE_HOOKS_MIGRATE_HOOKS_H

#include "object/migrate/migration_state.h"

/* What sheaf_old_object looks in. */
typedef struct old_objects {
    const void *(*find)(void *context, const void *object);
    void *context;
} old_objects;

typedef struct made_object {
    uint64_t id;
    size_t maker; /* the index of the move whose hook made it */
} made_object;

typedef struct migrate_run {
    doc_migration *migration;
    /* Takes `cause`, and fails if that is more than a refusal. */
    bool (*refuse)(void *context, size_t index, sheaf_error *cause, sheaf_error **error);
    void *context;
    VECTOR(made_object) made; /* for the caller to free */
} migrate_run;

bool migrate_hooks_run(migrate_run *run, sheaf_error **error);

/* After it: runs did_open on the objects that the hooks have made. A refusal counts as their maker's. */
bool migrate_run_open_made(const migrate_run *run, sheaf_error **error);

/* Makes the ids of the objects that one of a move's hooks makes depend on nothing but its object, and on `hook`. */
void derive_ids_for(const doc_migration *migration, size_t index, const char *hook);

/* The same for an object, or its replacement. */
void derive_ids_for_object(const void *object, const char *hook);

#endif
