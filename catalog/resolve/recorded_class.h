/* Whether an installed class can serve one that a document has recorded. */
#ifndef CATALOG_RESOLVE_RECORDED_CLASS_H
#define CATALOG_RESOLVE_RECORDED_CLASS_H

#include "catalog/resolve/class_node.h"

/* All NULL for a class of a host that is presumed. */
typedef struct class_outcome {
    const sheaf_class_info *found; /* may be there despite a problem */
    class_node *node;              /* NULL if there is a problem */
    const load_problem *problem;
} class_outcome;

/* Tells the resolver which modules the manifest names, and which is the host. Call it before the others. */
void note_providers(catalog_resolver *resolver, const sheaf_manifest *manifest);

class_outcome resolve_shape(catalog_resolver *resolver, const sheaf_shape *recorded);

/* The same, and if the document has objects of the class, it must not be abstract. */
class_outcome resolve_use(catalog_resolver *resolver, const shape_use *use);

#endif
