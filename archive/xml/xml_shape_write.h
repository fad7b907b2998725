/* Writes what stands inside a <shape>, in the manifest and in the text form alike. */
#ifndef ARCHIVE_XML_XML_SHAPE_WRITE_H
#define ARCHIVE_XML_XML_SHAPE_WRITE_H

#include "base/buffer.h"
#include "base/hash_map.h"
#include "catalog/shape.h"

/* Start with `out`, an arena and `is_compact`, and free it after the last shape. It borrows them all until then. */
typedef struct shape_writer {
    buffer *out; /* is marked as failed when memory runs out */
    memory_arena arena;
    bool is_compact;                        /* false if each shape and each field must stand alone */
    hash_map modules, classes, choice_sets; /* those that were spelled out, so that later ones can refer to them */
    hash_map class_names, repeated_names;   /* sets of hashes; see shape_writer_expect */
    size_t spared_size;                     /* the bytes that <fields> has saved over a <field> for each */
} shape_writer;

/* A compact writer is told of every shape before it prints the first, to know which classes come only once. */
void shape_writer_expect(shape_writer *writer, const sheaf_shape *shape);

void shape_print(shape_writer *writer, const sheaf_shape *shape);
void shape_writer_free(shape_writer *writer);

#endif
