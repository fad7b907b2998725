/* A caller's scope: what counts in its casts and protocols, beyond its own records. That is the extensions that it
 * sees, and where the classes that it shares have moved.
 *
 * One list has the items of all callers. It is changed under the runtime's lock, and read without it: an item is freed
 * only after every reader that could have reached it has left. */
#ifndef LOADER_DISPATCH_SCOPE_H
#define LOADER_DISPATCH_SCOPE_H

#include "catalog/plan.h"

typedef struct scope_item {
    _Atomic(struct scope_item *) next;
    const sheaf_entry *caller;       /* whose scope it is part of */
    const sheaf_module *added_by;    /* it is removed when this module goes */
    const sheaf_module *extender;    /* a module whose extensions the caller sees; NULL if the item is a move */
    const char *shared_name;         /* of a move: the name in the caller's SHEAF_SHARED */
    class_key moved_to;              /* of a move: that class today */
    struct scope_item *next_removed; /* while it waits to be freed; a reader may still follow `next` */
    memory_arena arena;
} scope_item;

/* Readers count themselves on one of two sides. A writer sends newcomers to the other side, and waits for the first to
 * empty. */
typedef struct scope_list {
    _Atomic(scope_item *) first; /* the newest */
    atomic_uint epoch;           /* its lowest bit is the side for newcomers */
    atomic_uint readers[2];
} scope_list;

/* Without the lock, reading is enclosed by these two. The first gives the side that the second takes. */
unsigned scope_enter(scope_list *scopes);
void scope_leave(scope_list *scopes, unsigned side);

/* The start of the list, for one who has entered it or holds the lock. */
const scope_item *scope_first(const sheaf_runtime *runtime);

/* Enters where the classes that a module shares have moved, in place of its earlier moves. False without memory. */
bool scope_follow_moves(sheaf_module *module, const plan_module *planned);

/* Lets `caller` see the extensions of a module and of all that it imports, while that module is loaded. False without
 * memory. */
bool scope_show_extensions(sheaf_module *module, const sheaf_entry *caller);

/* For a module that goes: removes the items that it added, and the answers that classes have cached for it. */
void scope_remove_module(sheaf_module *module);

#endif
