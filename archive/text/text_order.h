/* Where each shape and object goes in the text, and what each shape is called. */
#ifndef ARCHIVE_TEXT_TEXT_ORDER_H
#define ARCHIVE_TEXT_TEXT_ORDER_H

#include "archive/text/original_order.h"
#include "base/hash_map.h"
#include "object/save_set.h"

typedef struct labelled_shape {
    const char *label;
    const sheaf_shape *shape;
    bool in_use; /* a group of the save set has taken this label of the original text */
    bool placed; /* false if it has no step, and is to be declared just before its first object */

    /* See text_paragraphs.c. */
    size_t generation;   /* how many earlier shapes of its class are declared just before it */
    size_t *generations; /* for each field, the one in which it came */
    size_t *sequence;    /* the fields' indices, in the order of writing */

    /* For each field; see text_marks.c. */
    const char **upgrade_marks, **line_ends;
} labelled_shape;

/* One element of the text. The first three members only serve to sort them. */
typedef struct text_step {
    size_t position; /* the index of the original object that it is, or stands next to */
    enum {
        STEP_SHAPE,
        STEP_OLD_OBJECT,
        STEP_NEW_OBJECT
    } category;
    uint64_t rank; /* an object's id; for a shape, see place_shape */
    labelled_shape *labelled;
    const void *object; /* NULL for the declaration of a shape */
} text_step;

typedef struct text_order {
    memory_arena arena;
    VECTOR(text_step) steps;
    hash_map names; /* of the fields of every shape; see text_names.h */
} text_order;

/* `original` may be NULL. Fails only for want of memory. Free the order either way. */
bool text_order_make(text_order *order, const save_set *saved, const original_order *original);
void text_order_free(text_order *order);

#endif
