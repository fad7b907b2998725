/* The objects that a save will write, checked and put in an order that depends on nothing but themselves. */
#ifndef OBJECT_SAVE_SET_H
#define OBJECT_SAVE_SET_H

#include "object/doc_view.h"
#include "object/heap/locator.h"

typedef struct save_group {
    const sheaf_shape *shape; /* its offsets are those of the first object */
    void **objects;           /* by rising id */
    size_t count;
    bool mixed; /* placeholders beside live objects: the offsets are those of each one's sheaf_shape_of */
} save_group;

typedef struct save_set {
    sheaf_doc *doc;
    save_group *groups; /* by shape_order; none is empty */
    size_t group_count;
    void **objects; /* the groups' objects, one group after the other */
    size_t count;
    uint32_t *places; /* by an object's number in the heap: its index in `objects` plus one, or 0 */
    locator finder;
} save_set;

/* Runs will_save hooks first. Of the SHEAF_SAVE_ flags, UNREACHABLE and RESCUE count. Afterwards every strong
 * reference is NULL or points at an object of the census that is of the field's class. */
bool save_set_make(sheaf_doc *doc, unsigned flags, save_set *saved, sheaf_error **error);
void save_set_free(save_set *saved);

/* The refusals of will_save hooks that the last save_set_make passed over under SHEAF_SAVE_RESCUE, or NULL. */
const sheaf_error *doc_save_refusals(const sheaf_doc *doc);

/* An object's index in `objects` plus one. 0 for NULL, and for what a weak reference points at but is not being
 * saved: that is written as NULL. */
static inline uint32_t save_set_position(const save_set *saved, const void *object)
{
    located at = object ? locate(&saved->finder, object) : (located){.is_placed = true};
    return at.is_placed ? (uint32_t)at.number : saved->places[at.number];
}

#endif
