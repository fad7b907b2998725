/* Walks that redirect or clear references. They go through the managed members as well as their mirrors, so they need
 * no memory, and it does not matter which of the two is up to date. */
#ifndef OBJECT_MIRROR_MANAGED_WALK_H
#define OBJECT_MIRROR_MANAGED_WALK_H

#include "object/stored/tagged_items.h"

/* The references in the managed members themselves. The visitor may shorten a list. */
bool walk_managed_references(const void *object, value_fn *visit, void *context);

/* walk_references and walk_held_references, for a visitor that writes. */
static ALWAYS_INLINE bool rewrite_references(const object_layout *layout, const void *object, value_fn *visit,
                                             void *context)
{
    if (!walk_references(layout, object, visit, context))
        return false;
    return !(layout->hooks & HOOK_MIRRORS) || walk_managed_references(object, visit, context);
}

static ALWAYS_INLINE bool rewrite_held_references(const object_layout *layout, const void *object, value_fn *visit,
                                                  void *context)
{
    if (!walk_held_references(layout, object, visit, context))
        return false;
    return !(layout->hooks & HOOK_MIRRORS) || walk_managed_references(object, visit, context);
}

#endif
