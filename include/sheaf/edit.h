/* What an editor needs: undo, copying, deleting and collecting. All of it works on placeholders and carried
 * fields, and none of it needs to know an object's class. */
#ifndef SHEAF_EDIT_H
#define SHEAF_EDIT_H

#include <sheaf/types.h>

SHEAF_BEGIN_DECLS

/* ---- States, for a program that manages undo by itself. sheaf/history.h needs no such help. ---- */

typedef struct sheaf_state sheaf_state;

/* The declared fields of some objects, as they are now. A state keeps those objects and all that it refers to
 * alive, and follows sheaf_doc_refresh. Closing the document frees the states that are left. */
sheaf_state *sheaf_state_capture(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error);

/* The same objects as they are now, wherever a refresh has moved them: for redo, and to see if a step did anything. */
sheaf_state *sheaf_state_recapture(const sheaf_state *state, sheaf_error **error);

/* Runs will_save, puts the fields back in place, and runs did_open. A state can be restored any number of times. If
 * memory runs out nothing changes; if a hook refuses, the fields are restored all the same. */
bool sheaf_state_restore(const sheaf_state *state, sheaf_error **error);

/* Whether both hold the same objects with the same values, bit for bit. */
bool sheaf_state_equal(const sheaf_state *a, const sheaf_state *b);

/* Frees a state, which then keeps nothing alive. Takes NULL. */
void sheaf_state_free(sheaf_state *state);

/* ---- Copying ---- */

/* What becomes of a reference to an object that is not among those copied. */
typedef enum sheaf_outside {
    SHEAF_OUTSIDE_KEEP,  /* the copy refers to the same object; an error in another document */
    SHEAF_OUTSIDE_CLEAR, /* it becomes NULL */
    SHEAF_OUTSIDE_FOLLOW /* that object is copied too; a weak reference is kept if it can be, else cleared */
} sheaf_outside;

typedef struct sheaf_selection {
    void *const *objects; /* all of one document */
    size_t count;
    sheaf_outside outside; /* attachments, and what an `.owns` field leads to, come along whatever it says */
    /* If not NULL, decides each reference in place of `outside`. It must give the same answer when asked twice. */
    sheaf_outside (*decide)(void *context, const void *holder, const sheaf_field *field, const void *target);
    void *context;
} sheaf_selection;

/* The map from originals to copies. It keeps nothing alive. */
typedef struct sheaf_copies sheaf_copies;

/* sheaf_copy, given the size of the struct. */
sheaf_copies *sheaf_copy_sized(sheaf_doc *doc, const sheaf_selection *selection, size_t selection_size,
                               sheaf_error **error);

/* Copies objects into `doc`, which may be their own, with fresh ids. Those whose class it cannot have arrive as
 * placeholders. Nothing refers to the copies until the program says so. */
static inline sheaf_copies *sheaf_copy(sheaf_doc *doc, const sheaf_selection *selection, sheaf_error **error)
{
    return sheaf_copy_sized(doc, selection, sizeof *selection, error);
}

/* How many objects were copied. The selected ones come first, in their order, and then those that were followed. */
size_t sheaf_copies_count(const sheaf_copies *copies);

/* How many of them were selected. An object that the selection has twice counts once. */
size_t sheaf_copies_selected(const sheaf_copies *copies);

/* One of the copies, or NULL past the last. */
void *sheaf_copies_object(const sheaf_copies *copies, size_t index);

/* The id of that copy's original, or 0 past the last. */
uint64_t sheaf_copies_original_id(const sheaf_copies *copies, size_t index);

/* The copy of the object with that id, or NULL if it was not copied. */
void *sheaf_copies_find(const sheaf_copies *copies, uint64_t original_id);

/* Frees the map. The copies stay in their document. Takes NULL. */
void sheaf_copies_free(sheaf_copies *copies);

/* ---- Deleting ---- */

/* Told of one field of one object. It must not edit the document, and returns false to stop the search. */
typedef bool sheaf_holder_fn(void *context, void *holder, const sheaf_field *field);

/* Finds each reference to `object`, strong or weak, and returns how many. `found` may be NULL. */
size_t sheaf_referrers(const void *object, sheaf_holder_fn *found, void *context);

/* The state of all that refer to any of these objects, found in one pass. Restoring it undoes a sheaf_detach, except
 * that it does not set the root. */
sheaf_state *sheaf_state_capture_referrers(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error);

/* Takes objects of `doc` out of every list and dictionary, and clears every other reference to them, the root and the
 * items of `.positional` lists included. What they alone own goes with them. Undo states, registered roots and the
 * objects' own fields are left as they are. It first runs will_save on every object, and at the end did_open on the
 * holders. If that refuses in a class with a will_save it fails, and the objects are detached all the same. */
bool sheaf_detach(sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error);

/* ---- Memory ---- */

/* Registers a variable that holds an object or NULL: what it holds survives collection, and it follows a
 * refresh. It does not cause anything to be saved. The document holds the module whose static variable it is. */
bool sheaf_doc_add_root(sheaf_doc *doc, void *variable, sheaf_error **error);

/* Undoes one sheaf_doc_add_root. A variable that is not registered is passed over. */
void sheaf_doc_remove_root(sheaf_doc *doc, void *variable);

/* Finalizes and frees what neither the root, a registered root, a state nor the history reaches, strings and arrays
 * included, and clears weak references to it. Nothing moves. Not for use inside a hook. */
bool sheaf_doc_collect(sheaf_doc *doc, sheaf_error **error);

/* The objects that a collection would keep, in the order of sheaf_doc_next and with NULL after the last. Release the
 * list with sheaf_free. */
void **sheaf_doc_reached(const sheaf_doc *doc, sheaf_error **error);

/* The bytes that the document holds for objects, strings and arrays, free or in use. */
size_t sheaf_doc_memory(const sheaf_doc *doc);

/* Fails if any field points outside the document or at an object of the wrong class, or any list has an impossible
 * count or capacity or shares its array; and names each. */
bool sheaf_doc_verify(const sheaf_doc *doc, sheaf_error **error);

SHEAF_END_DECLS

#endif
