/* Watching what one object's migrate hooks read of it as it was stored.
 *
 * A value that does not fit its field is left to them. But a hook may have been written for quite another field, so it
 * has to read the old value or change the new one, or else the value would be lost unseen. And where a value has
 * displaced a default that nobody set, a hook that asks for the default gets the value. */
#ifndef OBJECT_MIGRATE_HOOK_WATCH_H
#define OBJECT_MIGRATE_HOOK_WATCH_H

#include "object/migrate/migration_state.h"
#include "object/values/value_path.h"

typedef struct unfit_value {
    size_t index;          /* in the stored shape */
    uint64_t default_hash; /* of what its counterpart holds meanwhile */
} unfit_value;

typedef struct hook_watch {
    field_watch fields; /* of the old object */
    unfit_value *unfit; /* for each of those that has no `instead` */
    size_t capacity;    /* of both */
} hook_watch;

/* Before a move's hooks run. False if `scratch` runs out. */
bool hook_watch_begin(const doc_migration *migration, size_t index, memory_arena *scratch, hook_watch *watch);

/* After them: the place in the stored shape of a value that no hook has seen to, or SIZE_MAX. */
size_t hook_watch_overlooked(const doc_migration *migration, size_t index, const hook_watch *watch);

#endif
