/* Where each shape and object goes in the text, and what each shape is called. */
#ifndef ARCHIVE_TEXT_TEXT_ORDER_H
#define ARCHIVE_TEXT_TEXT_ORDER_H

#include "archive/text/outline.h"
#include "base/hash_map.h"

typedef struct labelled_shape {
    const char *label;
    const sheaf_shape *shape;
    bool in_use;
    bool placed; /* false if it has no step, and is to be declared just before its first object */

    size_t generation;   /* how many earlier shapes of its class are declared just before it */
    size_t *generations; /* for each field, the one in which it came */
    size_t *sequence;    /* the fields' indices, in the order of writing */
} labelled_shape;

/* One element of the text. The first three members only serve to sort them. */
typedef struct text_step {
    size_t position;
    enum {
        STEP_SHAPE,
        STEP_OLD_OBJECT,
        STEP_NEW_OBJECT
    } kind;
    uint64_t rank;
    labelled_shape *named;
    const void *object;
} text_step;

typedef struct text_order {
    memory_arena arena;
    VECTOR(text_step) steps;
    hash_map names; /* of the fields of every shape; see text_names.h */
} text_order;

/* `old` may be NULL. Both fail only for want of memory. Free the order either way. */
bool text_order_make(text_order *order, const save_set *saved, const outline *old);
bool text_order_paragraphs(text_order *order); /* then orders the fields */
void text_order_free(text_order *order);

#endif
