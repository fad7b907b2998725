/* A layout is how the objects of one shape lie in one document: their class's struct, then the fields that are
 * carried. So whatever walks fields needs no special case for placeholders. */
#ifndef OBJECT_HEAP_LAYOUT_H
#define OBJECT_HEAP_LAYOUT_H

#include "loader/class.h"
#include "object/builtin/builtin_operations.h"
#include "object/heap/slab.h"
#include "object/raw.h"

typedef enum builtin_kind {
    BUILTIN_NONE,
    BUILTIN_ATTACHMENT
} builtin_kind;

enum {
    HOOK_INIT = 1,
    HOOK_DID_OPEN = 2,
    HOOK_WILL_SAVE = 4,
    HOOK_FINALIZE = 8
};

/* A list of structs that has carried members is there twice: as the class knows it, and in full. See shadow.h. */
typedef struct shadow {
    const sheaf_field *known, *full;
} shadow;

struct object_layout {
    sheaf_doc *doc;
    const sheaf_class *cls;   /* NULL for a placeholder without an available ancestor */
    const sheaf_shape *shape; /* what is saved */
    bool placeholder;
    unsigned hooks; /* the HOOK_ that have something to do */
    builtin_kind builtin;
    const builtin_operations *operations; /* NULL for most classes */

    const sheaf_field *fields; /* the shape's, then the known side of each shadow */
    size_t field_count;
    const sheaf_field **links; /* those of them that hold references */
    size_t link_count;
    const shadow *shadows;
    size_t shadow_count;

    /* Undo states keep their values in records: slots of a twin layout, which are no objects and have no hooks. */
    object_layout *records, *original;

    slab_list slabs;
    size_t index; /* in the document */
    uint64_t key; /* in its table */
    memory_arena arena;
};

/* The layout of `shape`, whose fields are the class's or, if marked as carried, are placed here. */
object_layout *layout_carrying(sheaf_doc *doc, const sheaf_class *cls, const sheaf_shape *shape, bool placeholder,
                               sheaf_error **error);

/* A deep copy of a field that no loaded class has. */
sheaf_field field_carried(memory_arena *arena, const sheaf_field *field);

object_layout *layout_for_records(object_layout *kind, sheaf_error **error);

/* Frees empty slabs and the layouts without objects, and lets go of the modules that only those needed. */
void layouts_sweep(sheaf_doc *doc);
void layout_free(object_layout *kind);

static inline object_layout *layout_of(const void *object)
{
    return slab_of(object)->kind;
}

/* Declares `object`. The current one may be released, and new ones may or may not be met. */
#define EACH_OBJECT(object, kind) \
    for (void *object = slab_next_object((kind)->slabs.first, 0); object; object = slab_object_after(object))

#endif
