/* Objects as a document stores them. Saving, refreshing, comparing and copying to another document all start from these
 * *views*, so that each sees what the file would hold.
 *
 * Mostly an object's view is the object itself. Where its layout has a translation, or its items have tags that lead
 * somewhere, the view's shape depends on what was edited, and its values are put together in the set's own memory. They
 * borrow from the object, so they last only until it is edited. Making a view changes nothing in the document. */
#ifndef OBJECT_STORED_STORED_VIEW_H
#define OBJECT_STORED_STORED_VIEW_H

#include "object/document/doc.h"
#include "object/stored/view_variant.h"

typedef struct stored_view {
    view_variant *variant;
    const void *values;
} stored_view;

/* Start with view_set_empty. */
typedef struct view_set {
    const sheaf_doc *doc;
    memory_arena arena;
    VECTOR(view_variant *) variants;
    hash_map variants_by_key;
    hash_map matches;
    hash_map item_type_sets;
    object_map positions; /* in `views`, plus one */
    VECTOR(stored_view) views;
} view_set;

static inline view_set view_set_empty(const sheaf_doc *doc)
{
    return (view_set){doc, .arena.allocator = *doc_allocator(doc)};
}

/* Leaves it empty. */
void view_set_clear(view_set *set);

static inline bool layout_needs_views(const object_layout *layout)
{
    if (layout->translation && layout->translation->needs_views)
        return true;
    return layout->has_tags && layout->doc->tagged_items.by_tag.count > 0;
}

/* The one variant of a layout that needs no views. NULL on failure. */
view_variant *view_set_add_layout(view_set *set, object_layout *layout, sheaf_error **error);

/* `slots` are an object and any number of its saved values, which all get one variant. Add each object once. */
bool view_set_add(view_set *set, void *const *slots, size_t count, sheaf_error **error);

/* Every object; and with `saved_values_too`, those of every undo state. */
bool view_set_add_document(view_set *set, bool saved_values_too, sheaf_error **error);

/* The variant is NULL for what was not added. */
stored_view view_set_get(const view_set *set, const void *slot);

/* The shapes of the variants, in their order. */
sheaf_manifest *manifest_of_views(const view_set *set, sheaf_error **error);

#endif
