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

/* Returns false to stop. */
typedef bool target_fn(void *context, void *target);

/* Tells `visit` of each reference that is not NULL, strong or weak, in the order of the fields. False if it stopped. */
bool object_each_target(const void *object, target_fn *visit, void *context);

#endif
