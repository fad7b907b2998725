/* Making, copying and comparing the values of fields. What gives a bool gives false when memory runs out, unless it
 * asks a question. */
#ifndef OBJECT_VALUES_FIELDS_H
#define OBJECT_VALUES_FIELDS_H

#include "object/field_values.h"

/* Where new lists and strings go: into the document, or for values that are only needed for a while, into `scratch`.
 * There, strings are borrowed and the document is not changed. */
typedef struct value_store {
    sheaf_doc *doc;
    memory_arena *scratch;
} value_store;

static inline value_store store_in(sheaf_doc *doc)
{
    return (value_store){doc, NULL};
}

/* The member of the struct at `base` for a field that is a list. */
static inline value_list *field_list(const sheaf_field *field, const void *base)
{
    return (value_list *)(void *)((char *)base + field->offset);
}

/* For a struct that has a tag. */
static inline sheaf_tag *item_tag(const sheaf_shape *shape, const void *item)
{
    return (sheaf_tag *)(void *)((char *)item + shape->tag_offset);
}

/* A list of `count` zeroed items. */
bool list_make(value_store store, const sheaf_field *field, size_t count, value_list *made);

/* Gives a string that will last as long as the store's other values. */
bool string_adopt(value_store store, const char *text, const char **adopted);

/* Gives `to` the values of `from`, with arrays of its own. Strings are shared, and items keep their tags. */
bool fields_clone(value_store store, const sheaf_field *fields, size_t count, void *to, const void *from);

/* Bit for bit, and strings by content. */
bool fields_equal(const sheaf_field *fields, size_t count, const void *a, const void *b);

/* The same for two runs of values of one type, which is no struct. */
bool values_equal(const field_type *type, const void *a, const void *b, size_t count);

/* Whether one value is 0 or NULL, or a struct that has only such values and empty lists. */
bool value_is_zero(const field_type *type, const void *value);

#endif
