/* Watching what one object's migrate hooks read of it as it was stored, and what they make of its values.
 *
 * - A value that does not fit its field is left to them. But a hook may have been written for quite another field, so
 *   it has to read the old value or change the new one, or else the value would be lost unseen.
 * - A value that has moved between two classes may be changed by the hook of only one.
 * - Where a value has displaced a default that nobody set, a hook that asks for the default gets the value. Where
 *   the class has given such a default up, and another has the value, it finds neither: it would overwrite that.
 * - The ancestor of a placeholder does not find what a missing subclass has under the name of one of its fields. Only
 *   that subclass knows whether it is the same field, and what migrations it needs first. */
#ifndef OBJECT_MIGRATE_HOOKS_HOOK_WATCH_H
#define OBJECT_MIGRATE_HOOKS_HOOK_WATCH_H

#include "catalog/match.h"
#include "object/values/value_path.h"

typedef struct watched_value {
    size_t index;    /* in the stored shape */
    uint64_t hash;   /* of its counterpart, before a hook */
    bool is_changed; /* by one */
} watched_value;

/* It is made once for a destination, and serves one object after the other. */
typedef struct hook_watch {
    const shape_match *match;
    field_watch fields;          /* of the old object; the first are those of `unfit` */
    VECTOR(watched_value) unfit; /* the values that may not fit */
    VECTOR(watched_value) moved; /* those that have two hooks */
    bool has_like_names;         /* two fields of the old object correspond */
} hook_watch;

/* For old objects of that layout. NULL if the arena runs out. */
hook_watch *hook_watch_new(memory_arena *arena, const shape_match *match, const object_layout *layout);

/* Before an object's hooks run. */
void hook_watch_begin(hook_watch *watch, const void *old, const void *stored_values, const void *object);

/* Before the hook of one level. */
static inline void hook_watch_enter(hook_watch *watch, size_t level_index)
{
    const shape_level *stored = watch->match->levels[level_index].from;
    watch->fields.reader = watch->has_like_names && stored ? stored->name : NULL;
}

/* After it: a field that an earlier hook has changed too, or NULL. */
const field_match *hook_watch_changed_twice(hook_watch *watch, const void *object);

/* After all: the place in the stored shape of a value that no hook has seen to, or SIZE_MAX. */
size_t hook_watch_overlooked(const hook_watch *watch, const void *object);

#endif
