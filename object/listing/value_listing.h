/* Telling how values differ, down to each single one. */
#ifndef OBJECT_LISTING_VALUE_LISTING_H
#define OBJECT_LISTING_VALUE_LISTING_H

#include "object/listing/change_teller.h"

/* A zeroed one stands for a struct that a side lacks. */
typedef struct encoded_struct {
    const sheaf_shape *shape;
    cursor bytes;
} encoded_struct;

/* The two may have different shapes, whose fields are then paired as on opening. */
void list_struct_changes(change_teller *teller, encoded_struct before, encoded_struct after);

/* `field` is the one that the record's route ends at, and the teller's path leads to its struct. */
void list_splices(change_teller *teller, const sheaf_field *field, const change_record *record);

#endif
