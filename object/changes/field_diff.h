/* Comparing two states of a field, and writing the records that turn one into the other. */
#ifndef OBJECT_CHANGES_FIELD_DIFF_H
#define OBJECT_CHANGES_FIELD_DIFF_H

#include "object/changes/change_record.h"
#include "object/changes/identical.h"
#include "object/changes/value_coding.h"

typedef enum record_style {
    STYLE_SHORTEST,
    STYLE_FOR_LISTING, /* a text is replaced whole, and a route leads only through items that keep their index */
    STYLE_GUARDED,     /* likewise, and the set has checksums of the lists that it changes */
    STYLE_BY_POSITION  /* as for listing, and each item is compared with the one at its index */
} record_style;

/* Start with field_differ_begin. */
typedef struct field_differ {
    value_encoder encoders[SIDES]; /* the old side's values have no flaws, except for stray references */
    bool trusts_pointers;          /* both sides are of one document, and their encoders name the same objects */
    record_style style;
    identity_plans plans;
    buffer scratch[SIDES];
    change_record record; /* the caller sets its `id` and its `shape` */
    buffer *out;          /* it has failed if memory ran out */
} field_differ;

field_differ field_differ_begin(const sheaf_doc *old_doc, const sheaf_doc *new_doc, buffer *out);
void field_differ_end(field_differ *differ);

/* For one that is kept while the program runs: it also forgets which memory was found readable. */
void field_differ_release_scratch(field_differ *differ);

/* All fields of one side's object, without the numbers of its shape and content. It lasts until the next use of the
 * differ for that side. */
whole_object differ_encode_whole(field_differ *differ, int side, const sheaf_shape *shape, const void *values);

/* One side of a comparison. */
typedef struct field_in_struct {
    const sheaf_field *field;
    const void *base;
} field_in_struct;

/* For two fields whose types encode alike. `index` is what the records call the field. Gives whether they differ. */
bool diff_field(field_differ *differ, size_t index, field_in_struct before, field_in_struct after);

/* Each of two structs that have the same fields. */
bool diff_fields(field_differ *differ, const sheaf_field *fields, size_t count, const void *before, const void *after);

#endif
