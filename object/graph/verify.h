/* Naming the fields that hold what they must not. */
#ifndef OBJECT_GRAPH_VERIFY_H
#define OBJECT_GRAPH_VERIFY_H

#include "object/heap/layout.h"

/* What is wrong with `target`, which is not NULL, as a value of `field`; or NULL. */
const char *reference_fault(const sheaf_doc *doc, const sheaf_field *field, const void *target, bool is_saving);

/* Fails, naming every field of these objects that keeps the document from being saved. */
bool fail_unsavable(const sheaf_doc *doc, void *const *objects, size_t count, sheaf_error **error);

#endif
