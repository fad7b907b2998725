/* In which order an object's fields are written. */
#ifndef ARCHIVE_TEXT_TEXT_PARAGRAPHS_H
#define ARCHIVE_TEXT_TEXT_PARAGRAPHS_H

#include "archive/text/text_order.h"

/* Fills in the last three members of each labelled shape, and `order->names`. False when memory runs out. */
bool text_order_paragraphs(text_order *order);

/* A step of that, in text_marks.c: how each field's lines end. `former` is the shape of its class that is declared just
 * before, or NULL. */
bool text_marks_make(text_order *order, labelled_shape *labelled, const labelled_shape *former);

#endif
