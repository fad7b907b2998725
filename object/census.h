/* The objects that a save will write, checked and put in an order that depends on nothing but themselves. */
#ifndef OBJECT_CENSUS_H
#define OBJECT_CENSUS_H

#include "object/locator.h"

typedef struct census_group {
    const sheaf_shape *shape; /* its offsets are those of the first object */
    void **objects;           /* by rising id */
    size_t count;
    bool mixed; /* placeholders beside live objects: the offsets are those of each one's sheaf_shape_of */
} census_group;

typedef struct census {
    sheaf_doc *doc;
    census_group *groups; /* by shape_order; none is empty */
    size_t group_count;
    void **objects; /* the groups' objects, one group after the other */
    size_t count;
    uint32_t *places; /* by an object's number in the heap: its index in `objects` plus one, or 0 */
    locator finder;
} census;

/* Runs will_save hooks first. Of the SHEAF_SAVE_ flags, UNREACHABLE and RESCUE count. Afterwards every strong
 * reference is NULL or points at an object of the census that is of the field's class. */
bool census_take(sheaf_doc *doc, unsigned flags, census *taken, sheaf_error **error);
void census_free(census *taken);

/* An object's index in `objects` plus one. 0 for NULL, and for what a weak reference points at but is not being
 * saved: that is written as NULL. */
static inline uint32_t census_place(const census *taken, const void *object)
{
    located at = object ? locate(&taken->finder, object) : (located){.is_placed = true};
    return at.is_placed ? (uint32_t)at.number : taken->places[at.number];
}

#endif
