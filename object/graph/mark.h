/* The walk that every save makes. It only notices faults, and verify.c then names them. */
#ifndef OBJECT_GRAPH_MARK_H
#define OBJECT_GRAPH_MARK_H

#include "object/doc.h"
#include "object/heap/locator.h"

typedef struct reach {
    void **objects; /* in no useful order */
    size_t count;
    uint64_t *marks; /* a bit for each of the heap's numbers */
    locator finder;
} reach;

/* Replaces what `found` holds. `flags` are as for save_set_make. False when memory runs out. */
bool mark_all(sheaf_doc *doc, unsigned flags, reach *found, bool *faulty);

static inline bool reach_has(const reach *found, size_t number)
{
    return found->marks[number / 64] >> number % 64 & 1;
}

static inline bool object_is_saved(const void *object)
{
    const sheaf_class *cls = layout_of(object)->cls;
    return !cls || !cls->transient;
}

#endif
