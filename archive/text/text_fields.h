/* Reads what stands inside an <object> into its fields. */
#ifndef ARCHIVE_TEXT_TEXT_FIELDS_H
#define ARCHIVE_TEXT_TEXT_FIELDS_H

#include "archive/text/text_base64.h"
#include "archive/xml/xml_limits.h"
#include "base/hash_map.h"
#include "base/vector.h"
#include "catalog/shape.h"

#include <sheaf/document.h>

enum {
    RECENT_FIELD_BITS = 9,
    RECENT_FIELDS = 1 << RECENT_FIELD_BITS
};

/* A reference, to be filled in once every object is there. */
typedef struct text_link {
    uintptr_t slot; /* where the pointer goes */
    uint64_t id;
    const sheaf_field *field;
    unsigned line;
    bool is_offset;     /* `slot` is no address yet, but an offset among the items of a list that still grows */
    bool is_unreadable; /* and so `id` means nothing */
} text_link;

/* Some of a shape's fields. Only the words that the shape needs are cleared. */
typedef struct field_set {
    size_t count;
    uint64_t bits[SHAPE_MAX_FIELDS / 64];
} field_set;

static inline bool field_set_has(const field_set *set, size_t index)
{
    return set->bits[index / 64] >> index % 64 & 1;
}

/* In bytes. */
static inline size_t field_set_size(const sheaf_shape *shape)
{
    return align_up(shape->field_count, 64) / 8;
}

/* An element that is open. */
typedef struct field_frame {
    enum {
        HOLDS_FIELDS,
        HOLDS_ITEMS,
        HOLDS_ROWS,
        HOLDS_WORDS,
        HOLDS_BYTES,
        HOLDS_VALUE,
        HOLDS_ESCAPED_STRING,
        HOLDS_NOTHING
    } holds;
    const sheaf_field *field;
    char *memory;         /* of the struct, member or item that it stands for */
    const buffer *within; /* the list that has that memory, or NULL for the object itself */
    unsigned line;

    const sheaf_shape *shape; /* of its fields */
    field_set given;

    buffer items;      /* of a list, until it closes; the memory serves the next list too */
    size_t count;      /* of items so far */
    size_t first_link; /* the index of the first link that the list holds */

    unsigned open_rows;         /* of a C array; they have no frames of their own */
    size_t ends[TYPE_MAX_RANK]; /* the count at which the array is full, and then each of those rows */
} field_frame;

/* A field that an element was last found to name. */
typedef struct recent_field {
    const sheaf_shape *shape;
    const char *tag;
    unsigned pass; /* of the parser, in which that address stands for one name */
    const sheaf_field *field;
} recent_field;

typedef struct field_reader {
    xml_in *in;
    sheaf_doc *doc;
    limit_usage *usage;
    hash_map names, choice_names;
    recent_field recent[RECENT_FIELDS]; /* by the addresses of the shape and the tag */
    VECTOR(text_link) links;
    buffer text;
    base64_reader base64;
    const sheaf_field *open_field; /* the object's field that is being read, or NULL */
    size_t links_before;           /* that field */
    enum {
        FIELD_MISTAKE, /* what the last failure was about */
        LINK_MISTAKE,  /* one reference, whose link is marked as unreadable */
        OBJECT_MISTAKE /* a field came twice, so what follows may be another object's */
    } mistake;
    size_t depth; /* 0 outside an object */
    field_frame frames[2 * SHAPE_MAX_NESTING + 3];
} field_reader;

field_reader *field_reader_new(xml_in *in, sheaf_doc *doc, limit_usage *usage);
void field_reader_free(field_reader *reader);

/* Must be told of a shape before its first object. */
bool field_reader_add_shape(field_reader *reader, const sheaf_shape *shape);

/* After the <object> has opened, the reader is told of everything up to and including its closing. */
void field_reader_begin(field_reader *reader, const sheaf_shape *shape, void *object);
bool field_reader_open(field_reader *reader, const char *name);
bool field_reader_text(field_reader *reader, const char *text, size_t size);
bool field_reader_close(field_reader *reader);

/* After a failure: makes it as if the object's field that is open had not been given. */
void field_reader_drop_field(field_reader *reader);

/* Those of the object that has just closed. The others are still zero. */
static inline const field_set *field_reader_given(const field_reader *reader)
{
    return &reader->frames[0].given;
}

#endif
