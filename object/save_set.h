/* The objects that a save will write, checked and put in an order that depends on nothing but themselves. */
#ifndef OBJECT_SAVE_SET_H
#define OBJECT_SAVE_SET_H

#include "object/doc_view.h"
#include "object/heap/locator.h"

typedef struct save_group {
    /* What to write of them. Its offsets are those of the first object's values, and it lasts only as long as the set.
     */
    const sheaf_shape *shape;
    void **objects; /* by rising id */
    size_t count;
    bool is_mixed; /* the values are not simply the objects at those offsets: ask save_set_values for each */
} save_group;

typedef struct save_set {
    sheaf_doc *doc;
    save_group *groups; /* by shape_order; none is empty */
    size_t group_count;
    void **objects; /* the groups' objects, one group after the other */
    size_t count;

    /* The rest is the object floor's own. */
    uint32_t *positions;    /* save_set_position, by an object's number in the heap */
    object_locator locator; /* the objects that it has renumbered have their positions as numbers */
    struct view_set *views;
    struct patch_set *patches;
    memory_arena arena; /* for the shapes that are not the objects' own */
} save_set;

/* A flag for a set that is only looked at: no hook runs, and doc_save_refusals stays as it is. */
#define SAVE_SET_AS_IT_STANDS (1U << 31)

/* Runs will_save hooks first. Of the SHEAF_SAVE_ flags, UNREACHABLE and RESCUE count. Afterwards every strong
 * reference is NULL or points at an object of the set that is of the class which the group's shape gives the field.
 * Every string and list of those objects can be read. No object may be made, edited or freed until the set is freed,
 * and until then a value that could not be saved is NULL or empty in its object too. */
bool save_set_make(sheaf_doc *doc, unsigned flags, save_set *saved, sheaf_error **error);
void save_set_free(save_set *saved);

/* The same, but it gives the caller `objects`, to free with the document's allocator. */
void **save_set_free_but_objects(save_set *saved);

/* What to write of one of the set's objects. The shape has the fields of its group's, perhaps at other offsets. */
typedef struct saved_struct {
    const sheaf_shape *shape;
    const void *base;
} saved_struct;

saved_struct save_set_values(const save_set *saved, const void *object);

/* What the last save_set_make passed over or left out under SHEAF_SAVE_RESCUE, or NULL. */
const sheaf_error *doc_save_refusals(const sheaf_doc *doc);

/* An object's index in `objects` plus one. 0 for NULL, and for what a weak reference points at but is not being
 * saved: that is written as NULL. */
static inline uint32_t save_set_position(const save_set *saved, const void *object)
{
    if (!object)
        return 0;
    object_location location = locate_object(&saved->locator, object);
    return location.is_renumbered ? (uint32_t)location.number : saved->positions[location.number];
}

/* The ids of `count` of the group's objects, from `first` on. */
void save_group_ids(const save_group *group, size_t first, size_t count, uint64_t *ids);

#endif
