/* Reads what stands inside a <shape>, in the manifest and in the text form alike. */
#ifndef ARCHIVE_XML_XML_SHAPE_READ_H
#define ARCHIVE_XML_XML_SHAPE_READ_H

#include "archive/xml/xml_in.h"
#include "base/hash_map.h"
#include "base/vector.h"
#include "catalog/shape.h"

/* An element that is open. */
typedef struct shape_frame {
    enum {
        IN_SHAPE,
        IN_CLASS,
        IN_MODULE,
        IN_STRUCT,
        IN_FIELD, /* of any other type */
        IN_CHOICES,
        IN_EMPTY /* one that may have no children */
    } element;
    size_t first_field;
    uint64_t id, expanded_before; /* of a class, a module or a choice set */
    unsigned line;
} shape_frame;

/* Its owner sets the first three members, and zeroes the rest. */
typedef struct shape_reader {
    xml_in *in;
    memory_arena *arena; /* for the shapes */
    const sheaf_limits *limits;

    uint64_t expanded_size; /* about the bytes that all shapes so far would take if nothing were shared */
    hash_map modules, classes, choice_sets; /* the shared ones, by id */
    hash_map choice_names;                  /* see choice_names_add */
    choice_set open_set;
    VECTOR(sheaf_choice) choices;    /* of that set, until it closes */
    VECTOR(recorded_import) imports; /* of the open module */
    VECTOR(shape_level) levels;
    VECTOR(sheaf_field) fields; /* those of a struct follow the field that holds it, until it closes */
    shape_frame frames[SHAPE_MAX_NESTING + 5];
    size_t depth;   /* 0 outside a <shape> */
    size_t nesting; /* how many structs are open */
} shape_reader;

/* After the <shape> has opened, the reader is told of every element until `*shape` is set, when it closes. */
void shape_reader_begin(shape_reader *reader);
bool shape_reader_open(shape_reader *reader, const char *name);
bool shape_reader_close(shape_reader *reader, const sheaf_shape **shape);

/* Counts towards the limit on the description of the classes. */
bool shape_reader_count(shape_reader *reader, uint64_t size);
void shape_reader_free(shape_reader *reader);

#endif
