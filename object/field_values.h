/* Reading what an object's fields hold. */
#ifndef OBJECT_FIELD_VALUES_H
#define OBJECT_FIELD_VALUES_H

#include "catalog/shape.h"

/* The values of a field of the struct at `base`, whatever its form. */
static inline value_list field_values(const sheaf_field *field, const void *base)
{
    char *member = (char *)base + field->offset;
    return field->type.form == SHEAF_FORM_LIST ? *(value_list *)(void *)member
                                               : (value_list){member, field->type.length, field->type.length};
}

enum {
    ITEMS_AT_ONCE = 4
};

/* Stores the addresses of `count` items. Most lists are short, and a fixed number of stores costs less than a loop
 * whose end is mispredicted. So it may store up to ITEMS_AT_ONCE addresses too many. */
static inline void store_addresses(char **addresses, uintptr_t first, size_t size, size_t count)
{
    size_t done = 0;
    do {
#pragma GCC unroll 4
        for (size_t i = 0; i < ITEMS_AT_ONCE; i++)
            addresses[done + i] = (char *)(first + (done + i) * size);
        done += ITEMS_AT_ONCE;
    } while (done < count);
}

/* Returns false to stop. */
typedef bool target_fn(void *context, void *target);

/* Tells `visit` of each reference that is not NULL, strong or weak, in the order of the fields. False if it stopped. */
bool object_each_target(const void *object, target_fn *visit, void *context);

#endif
