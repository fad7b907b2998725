/* The carried members of structs that have a tag.
 *
 * Each such item has a *full item* in a slot of the document's heap, which its tag leads to from whatever list it is
 * in. A full item has the carried members, and repeats the known ones. Any number of items, and undo states, may share
 * one. So it is never written to: an item whose carried members are to change gets a copy, with a new tag. Full items
 * go at a collection, if nothing has their tag. */
#ifndef OBJECT_STORED_TAGGED_ITEMS_H
#define OBJECT_STORED_TAGGED_ITEMS_H

#include "base/hash_map.h"
#include "object/values/value_walk.h"

/* The full items that have one shape, and are for one struct. */
typedef struct full_item_type {
    object_layout *layout;    /* its shape is the full items' */
    const sheaf_shape *known; /* the struct as the module that had the tags declared it */
    const void *blank;        /* a full item for a new item */
    size_t index;             /* among the document's */
} full_item_type;

typedef struct tagged_items {
    hash_map by_tag; /* a full item's id is its tag */
    VECTOR(const full_item_type *) types;
    hash_map types_by_key; /* by the shape_key of their full items */
    sheaf_tag last_edited; /* made for an edit of known members, and in no undo state */
} tagged_items;

/* Whether a field's structs, or structs within them, have a tag. */
bool field_has_tags(const sheaf_field *field);

/* `known` and `full` are copied on first need. NULL when memory runs out. */
const full_item_type *full_item_type_for(sheaf_doc *doc, const sheaf_shape *known, const sheaf_shape *full);

/* Whether full items of that type may be those of this struct. */
bool full_item_type_suits(const full_item_type *type, const sheaf_shape *known);

/* NULL for a new item: one whose tag is 0 or is not known here. */
void *full_item_of(const sheaf_doc *doc, const sheaf_shape *known, const void *item);

/* Gives the item a new tag, and a full item of its own with the values of `values`. NULL when memory runs out. */
void *full_item_new(const full_item_type *type, const sheaf_shape *known, void *item, const void *values);

/* The same for each item of an object that has a full one, so that those may be written to. */
bool full_items_unshare(void *object);

/* Tells `visit` of the full item of each of an object's items, or of its saved values', and of the list that has the
 * item as `list->current`. Returns false if `visit` did. */
typedef bool full_item_fn(void *context, void *full_item, const value_run *list);
bool walk_full_items(const sheaf_doc *doc, const sheaf_field *fields, size_t count, const void *base,
                     full_item_fn *visit, void *context);

bool walk_full_item_values(const object_layout *layout, const void *object, const value_visitor *visitor);

/* walk_references, and then the same for the full items. */
static ALWAYS_INLINE bool walk_held_references(const object_layout *layout, const void *object, value_fn *visit,
                                               void *context)
{
    if (!walk_references(layout, object, visit, context))
        return false;
    return !layout->has_tags ||
           walk_full_item_values(layout, object, &(value_visitor){WALK_REFERENCES, visit, context});
}

/* Frees the full items whose tags no object, undo state or history has. Without memory, they all stay. */
void full_items_collect(sheaf_doc *doc);

#endif
