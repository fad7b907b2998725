/* The walk that finds the objects of a save. It only notices flaws, and follows nothing that has one. */
#ifndef OBJECT_GRAPH_MARK_H
#define OBJECT_GRAPH_MARK_H

#include "object/document/doc.h"
#include "object/heap/locator.h"
#include "object/heap/marks.h"
#include "object/stored/stored_view.h"

typedef struct marked_objects {
    view_set *views; /* the caller's, with every object; the references that count are those that these have */
    void **objects;  /* in no useful order */
    size_t count;
    uint64_t *marks;
    object_locator locator;
    /* Fields that refer to an object which is not saved as of the class that they name. */
    hash_map mistyped_fields;
    bool has_flaws; /* the root or some value cannot be saved */
} marked_objects;

/* Replaces what `marked` holds, which may be zeroed but for its views. `flags` are as for save_set_make. False when
 * memory runs out. */
bool mark_for_saving(sheaf_doc *doc, unsigned flags, marked_objects *marked);

/* Leaves it so again. */
void marked_objects_free(const sheaf_doc *doc, marked_objects *marked);

/* Whether one of the `mistyped_fields` has that owner, name and target. */
bool field_is_mistyped(const marked_objects *marked, const sheaf_field *field);

static inline bool number_is_marked(const marked_objects *marked, size_t number)
{
    return marks_have(marked->marks, number);
}

static inline bool object_is_transient(const void *object)
{
    const sheaf_class *cls = layout_of(object)->cls;
    return cls && cls->transient;
}

#endif
