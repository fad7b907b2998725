/* The inside of an undo state. */
#ifndef OBJECT_EDIT_STATE_H
#define OBJECT_EDIT_STATE_H

#include <sheaf/edit.h>

typedef struct state_entry {
    void *object;
    void *record; /* its values, in a slot of its layout's `records` */
} state_entry;

struct sheaf_state {
    sheaf_doc *doc;
    sheaf_state *next, **link;
    size_t count;
    state_entry entries[]; /* by the objects' ids */
};

#endif
