/* The shapes that a document's objects have. manifest_of_document in object/doc_view.h gives them all. */
#ifndef OBJECT_DOCUMENT_DOC_MANIFEST_H
#define OBJECT_DOCUMENT_DOC_MANIFEST_H

#include "object/heap/layout.h"

typedef VECTOR(object_layout *) layout_vector;

/* Both replace what `found` holds, keep the document's order, and give false when memory runs out. */
bool layouts_with_objects(const sheaf_doc *doc, layout_vector *found);
bool layouts_of_objects(const sheaf_doc *doc, void *const *objects, size_t count, layout_vector *found);

/* A copy of each one's shape, with its number of objects. */
sheaf_manifest *manifest_of_layouts(const sheaf_doc *doc, const layout_vector *layouts, sheaf_error **error);

#endif
