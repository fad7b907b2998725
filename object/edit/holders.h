/* Finding the objects that refer to a few others, at the speed of memory. */
#ifndef OBJECT_EDIT_HOLDERS_H
#define OBJECT_EDIT_HOLDERS_H

#include "object/field_values.h"
#include "object/heap/object_map.h"

#include <sheaf/document.h>

enum {
    TARGET_FILTER_SIZE = 1 << 14 /* stays in the nearest cache */
};

/* Objects to look for. One load from the filter tells of nearly any other address that it is none of them. */
typedef struct target_set {
    const object_set *objects; /* NULL if there is only `sole` */
    const void *sole;
    uint8_t filter[TARGET_FILTER_SIZE];
} target_set;

/* `objects` must stay as it is for as long as `targets` is used. */
void target_set_of_many(target_set *targets, const object_set *objects);
void target_set_of_one(target_set *targets, const void *object);

static inline size_t target_filter_index(const void *address)
{
    return (uintptr_t)address / sizeof(uint64_t) % TARGET_FILTER_SIZE;
}

/* Takes any address. */
static inline bool target_set_has(const target_set *targets, const void *address)
{
    if (!targets->filter[target_filter_index(address)])
        return false;
    return targets->objects ? object_set_position(targets->objects, address) != 0 : address == targets->sole;
}

/* Tells `found` of each object that refers to one of them, strongly or weakly, as objects_search does. */
bool each_holder(const sheaf_doc *doc, const target_set *targets, target_fn *found, void *context);

#endif
