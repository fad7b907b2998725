/* A layout is how the objects of one shape lie in one document: their class's struct, then the fields that are
 * carried. So whatever walks fields needs no special case for placeholders. object/fill.h has the plain ways to get
 * one. */
#ifndef OBJECT_HEAP_LAYOUT_H
#define OBJECT_HEAP_LAYOUT_H

#include "loader/class.h"
#include "object/fill.h"
#include "object/heap/slab.h"

enum {
    HOOK_INIT = 1,
    HOOK_DID_OPEN = 2,
    HOOK_WILL_SAVE = 4,
    HOOK_FINALIZE = 8
};

/* A list of structs with carried members is there twice: as the class knows it, and in full. See carried_list.h. */
typedef struct carried_list {
    const sheaf_field *known, *full;
} carried_list;

struct object_layout {
    sheaf_doc *doc;
    const sheaf_class *cls;                   /* NULL for a placeholder without an available ancestor */
    const sheaf_shape *shape;                 /* what is saved */
    bool is_placeholder;                      /* `cls` is not the shape's own class, but an ancestor or none */
    unsigned hooks;                           /* the HOOK_ that have something to do */
    const struct builtin_operations *builtin; /* NULL for most classes */

    const sheaf_field *fields; /* the shape's, then the known side of each carried list */
    size_t field_count;
    const sheaf_field **reference_fields; /* those of them that hold references, perhaps in a list's structs */
    size_t reference_field_count;
    const carried_list *carried_lists;
    size_t carried_list_count;

    /* An undo state keeps an object's values in a slot of a second layout with the same fields. Such saved values
     * are no object, and have no hooks. */
    object_layout *saved_values_layout; /* made on first need */
    object_layout *original;            /* in that second layout, the objects' own; otherwise NULL */

    slab_list slabs;
    size_t index; /* in the document's `layouts` */
    uint64_t key; /* in its `layouts_by_key` */
    memory_arena arena;
};

/* The layout of `shape`, whose fields are the class's or, if marked as carried, are placed here. */
object_layout *layout_carrying(sheaf_doc *doc, const sheaf_class *cls, const sheaf_shape *shape, bool is_placeholder,
                               sheaf_error **error);

/* layout_of_class, if the document has that already; else NULL. */
object_layout *layout_find_of_class(const sheaf_doc *doc, const sheaf_class *cls);

object_layout *layout_for_saved_values(object_layout *layout, sheaf_error **error);

/* Frees the empty slabs, and the layouts that have none left. The slots get new numbers, and the layouts new indices.
 */
void layouts_sweep(sheaf_doc *doc);

/* Leaves its slabs to be freed with the heap. */
void layout_free(object_layout *layout);

static inline object_layout *layout_of(const void *object)
{
    return slab_of(object)->layout;
}

static inline bool layout_is_for_saved_values(const object_layout *layout)
{
    return layout->original != NULL;
}

static inline bool layout_has_objects(const object_layout *layout)
{
    return layout->slabs.count > 0 && !layout_is_for_saved_values(layout);
}

/* The shape of the struct that an object of this class is in memory; one without levels for no class. */
static inline const sheaf_shape *struct_shape(const sheaf_class *cls)
{
    static const sheaf_shape none;
    return cls ? cls->shape : &none;
}

/* Declares `object`. The current one may be released, and new ones may or may not be met. */
#define EACH_OBJECT(object, layout) \
    for (void *object = slab_next_object((layout)->slabs.first, 0); object; object = slab_object_after(object))

#endif
