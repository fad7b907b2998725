/* Reading the values in a change set where they lie, with no document. They are in stored terms, and sound. */
#ifndef OBJECT_LISTING_ENCODED_VALUES_H
#define OBJECT_LISTING_ENCODED_VALUES_H

#include "base/cursor.h"
#include "catalog/shape.h"

#include <sheaf/value.h>

/* Some values of one field, from the first on. A zeroed one stands for a field that a side lacks. */
typedef struct encoded_values {
    const sheaf_field *field;
    size_t count;
    cursor bytes;
} encoded_values;

/* One value, or one struct. A zeroed one stands for an item that a side lacks. */
typedef struct encoded_item {
    const sheaf_field *field;
    size_t index; /* in its list or array */
    cursor bytes;
} encoded_item;

/* Takes the next field from the bytes of a struct. */
encoded_values encoded_field_take(cursor *in, const sheaf_field *field);

/* Takes the first of the values, and gives it that index. */
encoded_item encoded_item_take(encoded_values *values, size_t index);

/* For one that is no struct. A reference has no object, and stores its id in `target`. */
sheaf_value encoded_item_load(encoded_item item, uint64_t *target);

/* Whether two that are no structs have one value, whatever their types: numbers bit for bit, and choices by name. */
bool encoded_items_agree(encoded_item a, encoded_item b);

#endif
