/* What names mean to each module, and which extensions it sees. It is changed under the runtime's lock, and read
 * without it: a note is freed only after every reader that could have reached it has left. */
#ifndef LOADER_DISPATCH_SCOPE_H
#define LOADER_DISPATCH_SCOPE_H

#include "catalog/plan.h"

/* A name, and what a module's records say of it. The texts lie in those records. */
typedef struct meaning {
    const char *name;
    const sheaf_module_record *speaker; /* NULL for code that is part of no module */
    const sheaf_shared_record *shared;  /* NULL if it has no SHEAF_SHARED for the name */
    bool is_own_class;
} meaning;

/* Something that holds for one viewer, which its records do not tell. */
typedef struct note {
    _Atomic(struct note *) next;
    const sheaf_entry *viewer;
    const sheaf_module *source;   /* it is withdrawn with this module */
    const sheaf_module *extender; /* either a module whose extensions the viewer sees, */
    const char *name;             /* or a name that it shares, */
    class_key moved;              /* whose class is somewhere else now */
    struct note *next_withdrawn;
    memory_arena arena;
} note;

typedef struct scopes {
    _Atomic(note *) notes; /* newest first */
    atomic_uint epoch, readers[2];
} scopes;

/* These three need no lock. Reading the notes is enclosed by the last two. */
meaning meaning_declared(const sheaf_entry *entry, const char *name);
unsigned scope_enter(scopes *all);
void scope_leave(scopes *all, unsigned ticket);

/* Notes where the classes that a module shares have moved, in place of what was noted before. */
bool scope_follow_moves(sheaf_module *module, const plan_module *planned);

/* Lets `viewer` see the extensions of a module and of all that it imports, while that module is loaded. */
bool scope_show_extensions(sheaf_module *module, const sheaf_entry *viewer);

/* For a module that goes: its notes, and the answers that it was given. */
void scope_withdraw(sheaf_module *module);

/* ---- lookup.c ---- */

/* Has every class work out anew what it told `viewer`, or forget it. */
void lookup_revise(const sheaf_runtime *runtime, const sheaf_entry *viewer, bool forget);

#endif
