/* A layout is how the objects of one shape lie in one document: their class's struct, then the fields that are
 * carried and whatever else their translation keeps. So whatever walks fields needs no special case for placeholders.
 * object/fill.h has the plain ways to get one. */
#ifndef OBJECT_HEAP_LAYOUT_H
#define OBJECT_HEAP_LAYOUT_H

#include "loader/class.h"
#include "object/fill.h"
#include "object/heap/slab.h"
#include "object/stored/translation.h"
#include "object/values/field_memo.h"

enum {
    HOOK_INIT = 1,
    HOOK_DID_OPEN = 2,
    HOOK_WILL_SAVE = 4,
    HOOK_FINALIZE = 8,
    HOOK_INITIAL_VALUES = 16, /* no hook, but a part of making an object */
    HOOK_MIRRORS = 32         /* no hook either: the class has managed members */
};

/* A field that is one string, or a list whose items have no strings or lists. */
typedef struct flat_pointer {
    uint32_t offset;
    uint32_t item_size; /* 0 for a string */
} flat_pointer;

struct object_layout {
    sheaf_doc *doc;
    const sheaf_class *cls;                   /* NULL for a placeholder without an available ancestor */
    const sheaf_shape *shape;                 /* see sheaf_shape_of */
    bool is_placeholder;                      /* `cls` is not the shape's own class, but an ancestor or none */
    unsigned hooks;                           /* the HOOK_ that have something to do */
    const struct builtin_operations *builtin; /* NULL for most classes */

    const translation *translation; /* NULL if the objects are simply the class's, or are bare */

    const sheaf_field *fields; /* those of the shape in its order, then any that the program cannot see */
    size_t field_count;
    field_memo memo;
    const sheaf_field **reference_fields; /* those of them that hold references, perhaps in a list's structs */
    size_t reference_field_count;
    flat_pointer *flat_pointers; /* what a save looks at, to know that it can read an object */
    size_t flat_pointer_count;
    bool has_deep_pointers; /* there are other strings or lists than those */
    bool has_tags;          /* some of them hold structs that have a tag */
    bool suits_new_objects; /* in a class's own layout, once layout_for_new_objects has found so */

    /* Slots that hold the full items of tagged structs are no objects either. See tagged_items.h. */
    bool is_for_full_items;
    const struct full_item_type *full_item_type;

    /* An undo state keeps an object's values in a slot of a second layout with the same fields. Such saved values
     * are no object, and have no hooks. */
    object_layout *saved_values_layout; /* made on first need */
    object_layout *original;            /* in that second layout, the objects' own; otherwise NULL */

    slab_list slabs;
    size_t index; /* in the document's `layouts` */
    uint64_t key; /* in its `layouts_by_key` */
    memory_arena arena;
};

/* Perhaps in its structs. */
bool field_holds_references(const sheaf_field *field);

/* For objects that were stored as `match->from` and get the class of `match->to`; see translate. It succeeds with a
 * NULL layout if no shape can hold both. */
bool layout_for_match(sheaf_doc *doc, const sheaf_class *cls, const shape_match *match, bool keeps_identities,
                      object_layout **layout, sheaf_error **error);

/* Mostly the class's own. */
object_layout *layout_for_new_objects(sheaf_doc *doc, const sheaf_class *cls, sheaf_error **error);

/* A new one, which lasts as long as the document. NULL when memory runs out. */
object_layout *layout_for_full_items(sheaf_doc *doc, const sheaf_shape *shape);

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

/* Whether its slots are something else than objects. */
static inline bool layout_is_hidden(const object_layout *layout)
{
    return layout_is_for_saved_values(layout) || layout->is_for_full_items;
}

static inline bool layout_has_objects(const object_layout *layout)
{
    return layout->slabs.count > 0 && !layout_is_hidden(layout);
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
