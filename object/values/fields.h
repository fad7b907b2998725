/* Copying and comparing the values of fields. */
#ifndef OBJECT_VALUES_FIELDS_H
#define OBJECT_VALUES_FIELDS_H

#include "object/field_values.h"

/* The member of the struct at `base` for a field that is a list. */
static inline value_list *field_list(const sheaf_field *field, const void *base)
{
    return (value_list *)(void *)((char *)base + field->offset);
}

/* A list of `count` zeroed items. False when memory runs out. */
bool list_make(sheaf_doc *doc, const sheaf_field *field, size_t count, value_list *made);

/* Gives `to` the values of `from`, with arrays of its own. Strings are shared. False when memory runs out. */
bool fields_clone(sheaf_doc *doc, const sheaf_field *fields, size_t count, void *to, const void *from);

/* Bit for bit, and strings by content. */
bool fields_equal(const sheaf_field *fields, size_t count, const void *a, const void *b);

#endif
