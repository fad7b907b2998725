/* The full list that an object has beside one of its class's lists, and keeping the two in step through Sheaf's own
 * calls. See carried_list.h. */
#ifndef OBJECT_STORED_FULL_LIST_H
#define OBJECT_STORED_FULL_LIST_H

#include "object/heap/layout.h"
#include "object/stored/carried_list.h"

enum {
    STEP_LOST = 1,   /* a call found the lists out of step, and so equal values no longer mean anything */
    STEP_DIFFERS = 2 /* the full items have not always carried the same; the program may have copied one that is gone */
};

static inline uint64_t *full_list_step(const translated_field *field, const void *object)
{
    return (uint64_t *)(void *)((char *)object + field->step->offset);
}

/* Whether the field has a full list whose items go by their places. */
static inline bool has_placed_items(const translated_field *field)
{
    return field->full.items && !field->known->type.items->has_tag;
}

/* Looks at the `count` items from `index`, which the known list has, and at no others. */
bool full_list_is_in_step_at(const translated_field *field, const void *object, size_t index, size_t count);

/* For a change to what one item carries. */
void full_list_note_difference(const translated_field *field, void *object);

/* Whether it is known what each item carries: the whole list is in step, or they have always carried the same. */
bool full_list_is_certain(const translated_field *field, const void *object);

/* A list of an object that has a full list beside it. */
typedef struct placed_list {
    void *object;
    const translated_field *field; /* NULL for none */
} placed_list;

placed_list placed_list_at(const sheaf_doc *doc, const void *array);

/* Call the first before changing the list. If it gives true, call the second once the new items have their values. */
bool splice_begin(placed_list list, list_splice splice);
void splice_end(placed_list list, list_splice splice);

#endif
