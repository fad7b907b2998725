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
    bool may_have_keepers; /* the program has not chosen its objects; see object_writer.h */
    state_entry entries[]; /* by the objects' ids */
};

/* New saved values for `object`, cloned from `source`, which is the object or other saved values of it. */
void *save_values(const void *object, const void *source, sheaf_error **error);

/* A state that takes over these entries as they are: in any order, and any number for one object. */
sheaf_state *state_of_entries(sheaf_doc *doc, const state_entry *entries, size_t count, sheaf_error **error);

/* The object takes over the fields and arrays of `clone`, which is from save_values and then goes. */
void take_values_over(char *object, char *clone);

#endif
