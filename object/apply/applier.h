/* The inside of an applier.
 *
 * First a set's new objects are made and given their classes, as a paste would. Then the other records are applied in
 * order. All that is written over goes into the splicer's log, from which a set that fails is taken back. */
#ifndef OBJECT_APPLY_APPLIER_H
#define OBJECT_APPLY_APPLIER_H

#include "object/change_apply.h"
#include "object/changes/field_splice.h"
#include "object/document/doc.h"
#include "object/document/object_writer.h"
#include "object/values/target_cache.h"

#define OTHER_VALUES "has other values than the change is for"
#define ABSENT "is not in the document"
#define ABSENT_TARGET "would refer to an object that is not in the document, or is of another class"
#define OTHER_TERMS                                                                                                 \
    "has another class, version or type here than in the change (open all the documents with the same modules, or " \
    "none)"
#define OTHER_SHAPE                                                                                                \
    "cannot become just that in place (open the document with SHEAF_OPEN_NO_MODULES in a new runtime that has no " \
    "host, and apply the changes with neither a history nor undo states)"

typedef struct replaced_object {
    void *old_slot, *new_slot;
} replaced_object;

struct change_applier {
    sheaf_doc *doc;
    apply_options options;
    object_writer writer;
    field_splicer splicer;
    value_encoder checker;
    hash_map own_arrays;
    target_cache accepted;
    VECTOR(replaced_object) replaced;
    hash_map successors; /* from each old slot of those to its new one */

    /* Of the set that is being applied. */
    const sheaf_changes *changes;
    object_layout **layouts; /* the bare one for each of its shapes, found on first need */
    object_vector made;
    hash_map makers;                            /* the record that made each, by its id */
    size_t replaced_earlier;                    /* by the sets before it */
    const sheaf_shape *last_shape, *last_other; /* two that are known to have one ancestry */
    const changed_list *checked_list;           /* the last one; its later records find it changed */
    bool takes_any_target;                      /* the values are not yet going into the object */
    bool lacks_target;
    sheaf_error **error;
};

/* Gives whether to go on. */
bool applier_note_misfit(change_applier *applier, change_misfit misfit);

/* For SPLICE_DAMAGED and SPLICE_NO_MEMORY. */
bool applier_fail(const change_applier *applier, splice_outcome outcome);

/* NULL if the set has no shape of that number. */
static inline const sheaf_shape *applier_shape(const change_applier *applier, uint32_t number)
{
    return number > 0 && number <= applier->changes->shapes.count ? applier->changes->shapes.items[number - 1] : NULL;
}

#endif
