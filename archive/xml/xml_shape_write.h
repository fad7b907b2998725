/* Writes what stands inside a <shape>, in the manifest and in the text form alike. */
#ifndef ARCHIVE_XML_XML_SHAPE_WRITE_H
#define ARCHIVE_XML_XML_SHAPE_WRITE_H

#include "base/buffer.h"
#include "base/hash_map.h"
#include "catalog/shape.h"

/* The modules and classes that were spelled out, so that later shapes can refer to them. */
typedef struct shape_sharing {
    memory_arena arena;
    hash_map modules, classes;
} shape_sharing;

/* `sharing` is NULL for a shape that must stand alone. Otherwise it borrows the shape until it is freed. */
void shape_print(const sheaf_shape *shape, shape_sharing *sharing, buffer *out);
void shape_sharing_free(shape_sharing *sharing);

#endif
