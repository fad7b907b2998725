/* How objects that were stored in one shape live in a class, and what of them is saved again.
 *
 * An older module, or an ancestor that stands in for a missing class, must not put its own terms into the document. So
 * after the class's struct there is room for more than the carried fields: for a field's values as they were stored,
 * for a *baseline* that tells whether the program has edited it since, and for a full list (carried_list.h). All of
 * these are fields of the layout, which undo, copying and collection treat like any other. stored_view.h puts them
 * together. */
#ifndef OBJECT_STORED_TRANSLATION_H
#define OBJECT_STORED_TRANSLATION_H

#include "catalog/match.h"

/* One field of the class, or one that is carried. */
typedef struct translated_field {
    const sheaf_field *known;  /* the class's; NULL for a carried one */
    const sheaf_field *edited; /* what its present values are saved as; the offset means nothing */

    /* What is saved instead while it has not been edited, and where in the object that lies; NULL for nothing. */
    const sheaf_field *unedited;
    const sheaf_field *baseline;       /* NULL if it always counts as edited, or never */
    bool is_default;                   /* no document has given it a value */
    const shape_level *level_once_set; /* what its owner is saved as once it is edited; NULL if that stays the same */

    field_match full;        /* from `known` to its full list; `to` is NULL if it needs none */
    const sheaf_field *step; /* with a full list, its STEP_ bits */
} translated_field;

typedef struct translation {
    const sheaf_shape *source; /* the shape that the objects were stored in */
    bool keeps_identities;
    const sheaf_shape *shape; /* for sheaf_shape_of: the levels as they are saved; the class's fields and the carried */
    const sheaf_field
        *storage; /* the same fields with the class's own structs, then those that the program cannot see */
    size_t storage_count;
    const sheaf_field *const
        *copies; /* for each field of `source`, the one after the struct that gets its values, or NULL */
    const translated_field *fields;
    size_t field_count;
    bool needs_views; /* what is saved is not simply `shape` */
    bool has_full_lists;
} translation;

/* `given->to` is the class's shape, and has to outlast the result; all else is copied. With `keeps_identities`, a class
 * that another module serves is saved as the recorded module's. NULL if no shape can hold both the class's fields and
 * the stored ones, or the arena runs out. */
const translation *translate(memory_arena *arena, const shape_match *given, bool keeps_identities);

/* Whether the objects are simply the class's, in memory and when they are saved. */
bool translation_is_plain(const translation *translated, const sheaf_shape *class_shape);

/* What the new objects of a class count as having been stored in. It is `class_shape` itself unless that has twin
 * fields. NULL if the arena runs out. */
const sheaf_shape *shape_of_new_objects(memory_arena *arena, const sheaf_shape *class_shape);

/* For a field of the class's struct; NULL if there is none at that offset. */
const translated_field *translated_at(const translation *translated, size_t offset);

#endif
