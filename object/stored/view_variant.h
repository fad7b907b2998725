/* One of the shapes that the objects of a layout are saved in, and how to put an object's values into it. */
#ifndef OBJECT_STORED_VIEW_VARIANT_H
#define OBJECT_STORED_VIEW_VARIANT_H

#include "object/heap/layout.h"
#include "object/heap/object_map.h"

enum {
    VIEW_EDITED = 1,    /* the class's values are saved; for a kept list, that it has items */
    VIEW_KEEPS = 2,     /* some of its items have lost carried members, so the stored list is kept beside it */
    VIEW_STRIPPED = 4,  /* its own items have, and are saved without those members */
    VIEW_PARTLY_SET = 8 /* of an object and its saved values, some have an edit and others a default that nobody set */
};

/* A set of types, by rising index; NULL is the empty one. A view_set makes each only once, so they compare by address.
 */
typedef struct item_type_set {
    const struct full_item_type *first;
    const struct item_type_set *rest;
} item_type_set;

/* What is to be saved of one translated field. It has no padding, so that it can be hashed. */
typedef struct field_view {
    uint64_t bits;                   /* VIEW_ */
    const item_type_set *item_types; /* those that its tags lead to */
} field_view;

typedef struct view_variant {
    object_layout *layout;
    const sheaf_shape *shape;
    size_t index; /* in its view_set */
    size_t object_count;
    bool is_listed; /* only some of the layout's objects have it, and they are in `objects` */
    object_vector objects;

    const field_view *views;       /* for each translated field; NULL if the values are the object's own memory */
    const struct view_part *parts; /* one for each field of the shape */
    bool has_partly_set;
} view_variant;

size_t translated_count(const object_layout *layout);

/* A layout without a translation saves each field as it is. */
translated_field translated_field_of(const object_layout *layout, size_t index);

/* Sets the variant's shape and parts from its layout and its views. */
bool variant_build(view_variant *variant, memory_arena *arena, sheaf_error **error);

/* For a field of the variant's shape: whether it is VIEW_PARTLY_SET; and if so, whether it is set in these values. */
bool variant_is_partly_set(const view_variant *variant, const sheaf_field *field);
bool variant_has_set(const view_variant *variant, const sheaf_field *field, const void *values);

/* Gives the values of an object or of its saved values, in `arena`; NULL if that runs out. Where items have lost
 * members and no list is kept, it sets VIEW_KEEPS in `needed`, and the result is of no use. */
const void *variant_fill(const view_variant *variant, const void *slot, memory_arena *arena, hash_map *matches,
                         field_view *needed);

#endif
