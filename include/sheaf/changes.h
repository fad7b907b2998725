/* Change sets: all that turns one document into another, as a value. It goes by the objects' ids and by what a file
 * would hold, so it needs no module. A set never changes, and outlives its documents and their runtime. It is allocated
 * as they are. */
#ifndef SHEAF_CHANGES_H
#define SHEAF_CHANGES_H

#include <sheaf/value.h>

SHEAF_BEGIN_DECLS

typedef struct sheaf_changes sheaf_changes;

/* The changes from one document to the other, which may be of another runtime. It runs will_save in both, and so is not
 * for use inside a hook. Objects that nothing reaches count too, until they are collected. */
sheaf_changes *sheaf_changes_between(sheaf_doc *before, sheaf_doc *after, sheaf_error **error);

/* Whether the two documents held the same, in the same shapes. */
bool sheaf_changes_is_empty(const sheaf_changes *changes);

/* Tells `changed` of each change, as sheaf_doc_diff does. There are no documents, so objects are told only by id. */
bool sheaf_changes_list(const sheaf_changes *changes, sheaf_change_fn *changed, void *context, sheaf_error **error);

/* A new set, which undoes this one. */
sheaf_changes *sheaf_changes_invert(const sheaf_changes *changes, sheaf_error **error);

/* Makes all the changes in `doc`, or none. The document may differ from the set's first one in the fields that the
 * set leaves alone. Otherwise it is SHEAF_ERROR_CHANGED, which names the first change that does not fit.
 *
 * will_save runs on all objects first, and did_open on the changed ones once all is in place. A removed object is left
 * to a collection. Objects stay where they are; only one that has no class and gets another shape moves, as in a
 * refresh, and so does an attachment that gets other bytes. To a history it is an edit like any other. Not for use
 * inside a hook. */
bool sheaf_changes_apply(const sheaf_changes *changes, sheaf_doc *doc, sheaf_error **error);

/* Takes NULL. */
void sheaf_changes_free(sheaf_changes *changes);

SHEAF_END_DECLS

#endif
