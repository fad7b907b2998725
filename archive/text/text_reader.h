/* The inside of reading a text, which text_read.c shares with text_mistakes.c. */
#ifndef ARCHIVE_TEXT_TEXT_READER_H
#define ARCHIVE_TEXT_TEXT_READER_H

#include "archive/text/text_absent.h"
#include "archive/text/text_read.h"

typedef struct known_shape {
    const char *name; /* its label, or its class */
    size_t declaration;
    unsigned line;
    uint64_t expanded_size;  /* as the shape reader counts it */
    object_layout *layout;   /* from its first object on */
    const char *other_label; /* under a class's name: the label of another shape of that name */
} known_shape;

typedef struct found_object {
    void *object; /* NULL while it waits for the second pass */
    const object_layout *layout;
    unsigned line;
} found_object;

typedef struct text_reader {
    xml_in in;
    sheaf_doc *doc;
    const text_source *source;
    original_order *original;
    memory_arena arena;
    limit_usage usage;
    uint64_t root;
    unsigned root_line;

    shape_reader shapes;
    known_shape declaring;    /* the <shape> that is open */
    hash_map labels, classes; /* known shapes by their label, and by the name of their class */

    field_reader *fields;
    absent_fields absent;
    read_object current;          /* the <object> that is open */
    VECTOR(found_object) objects; /* in step with those of `original` */
    hash_map id_pages;            /* each has, for some ids in a row, the index there plus one */
    size_t objects_met;           /* objects so far in this pass */
    bool needs_second_pass;       /* an object came before its shape, or is labelled with the name of a class */
    bool is_superseded;           /* objects were read by a declaration that no longer counts */
    bool second_pass;             /* which reads only those objects */
    bool has_all_shapes;          /* so a label that is not known is a mistake */

    blob_builder *builder; /* while an attachment's content or a carried file is open */
    const char *file_name;
    mode_t file_mode;
    unsigned file_line;
    uint64_t file_count;
} text_reader;

/* Call text_reader_end whatever it returns. The error is `reader->in.error`. */
bool text_reader_begin(text_reader *reader, sheaf_doc *doc, const text_source *source);
void text_reader_end(text_reader *reader);

/* NULL if no <object> has had the id. */
found_object *text_reader_find(const text_reader *reader, uint64_t id);

/* Both fail if there is no such object, or it is of another class. */
bool text_reader_link(text_reader *reader, const text_link *link, target_cache *cache);
bool text_reader_set_root(text_reader *reader);

/* Gives the object that has just closed a shape without the fields that it lacks. */
bool text_reader_drop_absent(text_reader *reader);

#endif
