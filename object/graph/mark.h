/* The walk that finds the objects of a save. It only notices faults, and verify.c then names them. */
#ifndef OBJECT_GRAPH_MARK_H
#define OBJECT_GRAPH_MARK_H

#include "object/document/doc.h"
#include "object/heap/locator.h"

typedef struct marked_objects {
    void **objects; /* in no useful order */
    size_t count;
    uint64_t *marks; /* a bit for each of the heap's numbers */
    object_locator locator;
    /* Carried fields, by their addresses, that refer to an object which is not of the class that they name. */
    hash_map mistyped_fields;
    bool has_faults; /* the root or some reference cannot be saved */
} marked_objects;

/* Replaces what `marked` holds, which may be zeroed. `flags` are as for save_set_make. False when memory runs out. */
bool mark_for_saving(sheaf_doc *doc, unsigned flags, marked_objects *marked);

/* Leaves it zeroed. */
void marked_objects_free(const sheaf_doc *doc, marked_objects *marked);

static inline bool number_is_marked(const marked_objects *marked, size_t number)
{
    return marked->marks[number / 64] >> number % 64 & 1;
}

static inline bool object_is_transient(const void *object)
{
    const sheaf_class *cls = layout_of(object)->cls;
    return cls && cls->transient;
}

#endif
