/* The inside of an undo state. */
#ifndef OBJECT_EDIT_STATE_H
#define OBJECT_EDIT_STATE_H

#include <sheaf/edit.h>

typedef struct state_entry {
    void *object;
    void *saved_values; /* a slot of the `saved_values_layout` of the object's layout, under the object's id */
} state_entry;

struct sheaf_state {
    sheaf_doc *doc;
    sheaf_state *next;  /* in the document's list */
    sheaf_state **link; /* what points at this one there */
    size_t count;
    state_entry entries[]; /* by the objects' ids */
};

#endif
