/* The full list that an object has beside one of its class's lists, and keeping the two in step through Sheaf's own
 * calls. See carried_list.h. */
#ifndef OBJECT_STORED_FULL_LIST_H
#define OBJECT_STORED_FULL_LIST_H

#include "object/heap/layout.h"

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

/* An insertion or a removal in what may be a known list. */
typedef struct list_splice {
    size_t index, removed, inserted;
    void *object;
    const translated_field *field; /* NULL if there is no full list to follow */
} list_splice;

/* Call the first before changing `array`, and the second once the inserted items have their values. */
void splice_begin(list_splice *splice, const sheaf_doc *doc, const void *array);
void splice_end(const list_splice *splice);

#endif
