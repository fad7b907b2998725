/* The checkpoint: every object's fields as they were at the last commit. They lie beside its slab, at the offsets that
 * they have in the object. Their lists have arrays of their own, and their strings are the document's. So they have no
 * flaws, except that a new object may have come with a stray reference. */
#ifndef OBJECT_HISTORY_CHECKPOINT_H
#define OBJECT_HISTORY_CHECKPOINT_H

#include "object/changes/field_diff.h"
#include "object/changes/write_log.h"
#include "object/heap/object_map.h"

enum {
    CHECKPOINT_TAKEN = 1,
    CHECKPOINT_QUEUED = 2, /* see recording.h for these two */
    CHECKPOINT_RECORDED = 4
};

/* A transient object is no part of the document, and so has no checkpoint. */
static inline bool layout_is_tracked(const object_layout *layout)
{
    return !layout_is_hidden(layout) && !(layout->cls && layout->cls->transient);
}

/* Its CHECKPOINT_ bits, or NULL if it has no checkpoint. */
static inline uint8_t *checkpoint_state(const void *object)
{
    const object_slab *slab = slab_of(object);
    uint8_t *state = slab->checkpoint ? &slab->checkpoint->states[slab_slot(slab, object)] : NULL;
    return state && *state ? state : NULL;
}

/* NULL for an object that is new since the last commit. */
static inline void *checkpoint_of(const void *object)
{
    const object_slab *slab = slab_of(object);
    return checkpoint_state(object) ? slab->checkpoint->values + ((const char *)object - slab->objects) : NULL;
}

/* These give false when memory runs out. They read objects through the new side's encoder of `differ`, and take NULL
 * or an empty list for what has a flaw. */

/* For an object that has none. */
bool checkpoint_take(field_differ *differ, void *object);

/* `log` may be NULL. */
bool checkpoint_update(field_differ *differ, write_log *log, const void *object, const sheaf_field *field);

/* Adds each object that is new or may have changed. */
bool checkpoint_find_differing(sheaf_doc *doc, identity_plans *plans, object_vector *found);

/* Takes these bits from every object. */
void checkpoint_clear_states(const sheaf_doc *doc, unsigned bits);

#endif
