/* Making and freeing objects. object/fill.h has the way to make one with no hook run. */
#ifndef OBJECT_DOCUMENT_LIFETIME_H
#define OBJECT_DOCUMENT_LIFETIME_H

#include "object/fill.h"

/* A zeroed slot that the index of ids does not know of: for saved values, or an object that is to replace another. */
void *slot_create(object_layout *layout, uint64_t id, sheaf_error **error);

/* With its init hooks run. An id of 0 takes the next. */
void *object_new(object_layout *layout, uint64_t id, sheaf_error **error);

/* Frees a slot, with no hook run. */
void slot_release(void *slot);

/* Finalizes them all, then frees them all. Some may be NULL. */
void objects_destroy(void *const *objects, size_t count);

/* The same for objects that are not to be after all. Their hooks may have linked them to anything, so every reference
 * to them goes too. It searches the whole document, and needs no memory. */
void objects_discard(sheaf_doc *doc, void *const *objects, size_t count);

/* Likewise, with no hook run. */
void slots_discard(sheaf_doc *doc, void *const *slots, size_t count);

#endif
