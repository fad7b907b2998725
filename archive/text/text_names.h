/* What the elements of the text form are called. */
#ifndef ARCHIVE_TEXT_TEXT_NAMES_H
#define ARCHIVE_TEXT_TEXT_NAMES_H

#include "base/hash_map.h"
#include "catalog/shape.h"

#define TEXT_ROOT "sheaf"
#define TEXT_ANY_FIELD "field"          /* for a field whose name will not do for an element */
#define TEXT_CONTENT "attached-content" /* no field's element has a hyphen */

/* Adds the fields of a shape and of its structs to `names`, which borrows them. False when memory runs out. */
bool field_names_add(const sheaf_allocator *allocator, hash_map *names, const sheaf_shape *shape);

/* With a NULL `owner`, a subclass's field hides its ancestor's. NULL if there is none. */
const sheaf_field *field_names_find(const hash_map *names, const sheaf_shape *shape, const char *name,
                                    const char *owner);

bool field_name_suits_element(const char *name);

/* Such a list is written in base64, not item by item. */
static inline bool field_is_bytes(const sheaf_field *field)
{
    return field->type.base == SHEAF_TYPE_UINT8 && field->type.form == SHEAF_FORM_LIST && !field->type.choices;
}

/* Whether the innermost rows of a C array with several dimensions are words on one line, not items. */
static inline bool field_has_rows_of_words(const sheaf_field *field)
{
    return base_is_number(field->type.base) && !field->type.choices;
}

/* The values in one <row> of a C array, where `depth` is 1 for the outermost rows. For 0, all its values. */
static inline size_t field_row_length(const sheaf_field *field, unsigned depth)
{
    size_t length = 1;
    for (unsigned i = depth; i < field->type.rank; i++)
        length *= field->type.extents[i];
    return length;
}

#endif
