/* A search through all of a document's slabs for a few objects, on two threads where that pays. */
#ifndef OBJECT_DOCUMENT_OBJECT_SEARCH_H
#define OBJECT_DOCUMENT_OBJECT_SEARCH_H

#include "object/field_values.h"
#include "object/heap/layout.h"

typedef struct object_search {
    /* The first slot from `slot` on that has a wanted object, or else the slab's `used`. It gets hidden slabs too, and
     * may get a slot twice. Two threads may be in it at once, but never while `found` runs. */
    size_t (*next)(void *context, const object_slab *slab, size_t slot);

    /* Runs on the calling thread, in the order of sheaf_doc_next. It must not free objects. Any that it makes, such as
     * the saved values of a state, may or may not be searched. */
    target_fn *found;

    void *context;
} object_search;

/* False if `found` returned false. It does without memory if there is none. */
bool objects_search(const sheaf_doc *doc, const object_search *search);

enum {
    SEARCH_LOOK_AHEAD = 32,  /* objects */
    SEARCH_READ_AHEAD = 8192 /* bytes */
};

/* For `next`: asks for the memory of later slots, so that their cache misses overlap. Gives an object whose strings
 * and lists are to be asked for now, or NULL. */
static inline const char *search_look_ahead(const object_slab *slab, size_t slot)
{
    uintptr_t later = (uintptr_t)slab_object(slab, slot) + SEARCH_READ_AHEAD;
    __builtin_prefetch((const void *)later);
    __builtin_prefetch((const void *)(later + 64));
    slot += SEARCH_LOOK_AHEAD;
    return slot < slab->used && slab_has_object(slab, slot) ? slab_object(slab, slot) : NULL;
}

static inline void search_look_ahead_for_references(const object_slab *slab, size_t slot)
{
    const char *later = search_look_ahead(slab, slot);
    for (size_t i = 0; later && i < slab->layout->reference_field_count; i++) {
        const sheaf_field *field = slab->layout->reference_fields[i];
        if (field->type.form != SHEAF_FORM_LIST)
            continue;
        value_list list = field_values(field, later);
        __builtin_prefetch(list.items);
        /* Even a short list often ends in the next cache line. */
        __builtin_prefetch((const void *)((uintptr_t)list.items + list.count * sizeof(void *)));
    }
}

#endif
