/* For a loop over many objects: asking for the memory of those that come soon, so that their cache misses overlap. */
#ifndef OBJECT_VALUES_LOOK_AHEAD_H
#define OBJECT_VALUES_LOOK_AHEAD_H

#include "object/values/value_walk.h"

enum {
    LOOK_AHEAD_STEP = 6,   /* objects, for each miss that depends on another */
    LOOK_AHEAD_TARGETS = 8 /* of one field; the misses of a longer list overlap by themselves */
};

/* The start of each of an object's strings and lists, with its seal. It reads none of them. */
static ALWAYS_INLINE void prefetch_contents(const object_layout *layout, const char *object)
{
    for (size_t i = 0; i < layout->flat_pointer_count; i++) {
        flat_pointer pointer = layout->flat_pointers[i];
        uintptr_t start = (uintptr_t) * (const void *const *)(const void *)(object + pointer.offset);
        __builtin_prefetch((const void *)(start - (pointer.item_size ? sizeof(uint64_t) : 0)));
        __builtin_prefetch((const void *)(start + 2 * sizeof(uint64_t)));
    }
}

/* For a loop that is at `objects[0]`, and has `left` to go with that one. */
static ALWAYS_INLINE void look_ahead(void *const *objects, size_t left)
{
    if (left <= 4 * LOOK_AHEAD_STEP)
        return;
    const char *later = objects[4 * LOOK_AHEAD_STEP], *sooner = objects[3 * LOOK_AHEAD_STEP];
    __builtin_prefetch(later);
    __builtin_prefetch(later + 64);
    prefetch_contents(layout_of(sooner), sooner);
}

typedef void prefetch_fn(const void *context, const void *target);

/* Tells `prefetch` of the first targets of the object that is 1 or 2 `steps` ahead. Its lists must have no flaws. */
static ALWAYS_INLINE void look_ahead_at_targets(void *const *objects, size_t left, size_t steps, prefetch_fn *prefetch,
                                                const void *context)
{
    if (left <= steps * LOOK_AHEAD_STEP)
        return;
    const void *object = objects[steps * LOOK_AHEAD_STEP];
    const object_layout *layout = layout_of(object);
    for (size_t i = 0; i < layout->reference_field_count; i++) {
        if (layout->reference_fields[i]->type.items)
            continue;
        value_run run = value_run_of(layout->reference_fields[i], object, NULL, NULL);
        for (size_t k = 0; k < MIN(run.count, LOOK_AHEAD_TARGETS); k++)
            if (run.targets[k])
                prefetch(context, run.targets[k]);
    }
}

#endif
