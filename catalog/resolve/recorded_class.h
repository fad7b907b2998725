/* Whether an installed class can serve one that a document has recorded. */
#ifndef CATALOG_RESOLVE_RECORDED_CLASS_H
#define CATALOG_RESOLVE_RECORDED_CLASS_H

#include "catalog/match.h"
#include "catalog/resolve/class_node.h"

/* All zero for a class of a host that is presumed. */
typedef struct class_outcome {
    const sheaf_class_info *found; /* may be there despite a problem */
    class_node *node;              /* NULL if there is a problem */
    const load_problem *problem;
    const shape_match *match;         /* NULL if the shapes are the same, or were not compared */
    const shape_level *presumed_for;  /* a recorded level that a presumed heir serves, or NULL */
    const sheaf_class_info *presumed; /* that heir */
    bool is_obsolete;                 /* see find_obsolete_classes */
} class_outcome;

/* Tells the resolver of the manifest: which modules it names, and which is the host. Call it before the others. */
void note_manifest(catalog_resolver *resolver, const sheaf_manifest *manifest);

/* If the document has objects of the class, that must not be abstract. */
class_outcome resolve_use(catalog_resolver *resolver, const shape_use *use);

/* For a placeholder: the ancestor that the first `served` levels of the shape make. */
class_outcome resolve_ancestor(catalog_resolver *resolver, const shape_use *use, size_t served);

#endif
