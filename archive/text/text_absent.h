/* A field that a text leaves out of an object is absent, so that its module can supply the default. The object gets a
 * shape without that field. */
#ifndef ARCHIVE_TEXT_TEXT_ABSENT_H
#define ARCHIVE_TEXT_TEXT_ABSENT_H

#include "archive/text/text_fields.h"
#include "archive/xml/xml_shape_read.h"
#include "object/fill.h"

/* Its owner sets all but the last member, which starts zeroed. */
typedef struct absent_fields {
    field_reader *fields;
    shape_reader *shapes;
    memory_arena *arena;
    buffer values;    /* of the object that is moving */
    hash_map layouts; /* by the full layout and the fields that were given */
} absent_fields;

/* The object that has just closed. */
typedef struct read_object {
    void *object;
    const object_layout *layout;
    size_t first_link;      /* the index of the first link that it holds */
    uint64_t expanded_size; /* of its shape, which each further shape counts towards the limit */
} read_object;

/* Replaces the object and its layout with ones that have only the fields that were given. */
bool absent_fields_drop(absent_fields *absent, read_object *closed);
void absent_fields_free(absent_fields *absent);

#endif
