/* Filling a document from a file, before any class is known. Objects are made as bare placeholders, whose fields
 * lie where shape_arrange put them; doc_revive later moves those that it can into their classes. */
#ifndef OBJECT_RAW_H
#define OBJECT_RAW_H

#include "catalog/shape.h"

/* How the objects of one shape lie in one document. */
typedef struct object_layout object_layout;

const sheaf_allocator *doc_allocator(const sheaf_doc *doc);

/* Copies `shape`, and gives the same layout for the same shape. A built-in class gets its own layout at once,
 * so take the offsets from layout_shape. */
object_layout *layout_raw(sheaf_doc *doc, const sheaf_shape *shape, sheaf_error **error);
const sheaf_shape *layout_shape(const object_layout *kind);

/* Zeroed, with no hook run. The id is not 0, and the caller has seen that no other object has it. */
void *object_create(object_layout *kind, uint64_t id, sheaf_error **error);

/* Room for a string or an array's items, not zeroed. NULL when memory runs out. */
void *doc_bytes(sheaf_doc *doc, size_t size, size_t alignment);

#endif
