/* Moving objects into the classes that now serve their shapes. Opening, pasting and refreshing all come here.
 *
 * 1. Objects are taken as a document would store them (stored_view.h). Those of one variant have a choice of
 * destinations: their own class, each of its ancestors, and no class at all. At any but the first they are
 * placeholders. Each object starts with the best that is there (destination.c).
 * 2. It is demoted to the next for as long as one of its values or references does not fit (demote.c).
 * 3. The objects are made anew beside the old ones, and either all take their place or none does (move.c). Their values
 *    arrive (arrival.c), and the migrate hooks run (migrate_hooks.c).
 *
 * If a hook refuses in step 3, its object is demoted and steps 2 and 3 are tried again. The saved values of undo states
 * move too, each to the destination of its object. */
#ifndef OBJECT_MIGRATE_MIGRATION_H
#define OBJECT_MIGRATE_MIGRATION_H

#include "object/stored/stored_view.h"

/* Told of the classes that the variants are about to get. It may add undo states, and then sets `*has_new_states`, so
 * that all is bound again. False when memory runs out. */
typedef bool binding_fn(void *context, const view_set *views, const class_binding *bound, bool *has_new_states);

typedef struct migration_job {
    const view_set *views;         /* of the objects, and of their saved values */
    view_variant *const *variants; /* one for each shape that was bound */
    size_t variant_count;
    const class_binding *bound;
    void **objects; /* new ones that nothing else refers to, which are replaced here too; NULL for all there are */
    size_t count;
    bool objects_are_new;     /* they have just been read or copied, so did_open runs on those that do not move too */
    bool leaves_unopened;     /* the caller runs did_open on them itself, once more is in place */
    bool allows_placeholders; /* a placeholder may stay one; a live object never becomes one */
    bool allows_transient;    /* a placeholder may get a class that is never saved */
    sheaf_moved_fn *moved;    /* may be NULL */
    binding_fn *will_move;    /* likewise; only doc_rebind calls it */
    void *context;
    bool *has_migrated; /* if not NULL, it is set when a class's version has risen */
} migration_job;

/* Notes in the binding's report what only the objects show. If that is why it fails, it sets `*is_unresolved` and
 * stores no error. */
bool doc_migrate(sheaf_doc *doc, const migration_job *job, bool *is_unresolved, sheaf_error **error);

#endif
