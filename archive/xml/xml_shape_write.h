/* Writes what stands inside a <shape>, in the manifest and in the text form alike. */
#ifndef ARCHIVE_XML_XML_SHAPE_WRITE_H
#define ARCHIVE_XML_XML_SHAPE_WRITE_H

#include "base/buffer.h"
#include "base/hash_map.h"
#include "catalog/shape.h"

/* Start with `out`, an arena and `shares`, and free it after the last shape. It borrows them all until then. */
typedef struct shape_writer {
    buffer *out; /* is marked as failed when memory runs out */
    memory_arena arena;
    bool shares;                            /* false if each shape must stand alone */
    hash_map modules, classes, choice_sets; /* those that were spelled out, so that later ones can refer to them */
} shape_writer;

void shape_print(shape_writer *writer, const sheaf_shape *shape);
void shape_writer_free(shape_writer *writer);

#endif
