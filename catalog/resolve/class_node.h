/* An installed class's whole shape: its own fields on top of its superclass's, wherever that is now. */
#ifndef CATALOG_RESOLVE_CLASS_NODE_H
#define CATALOG_RESOLVE_CLASS_NODE_H

#include "catalog/resolve/resolver.h"

typedef struct class_node {
    plan_class planned;          /* first, so that casts work; of a presumed class, only the shape */
    const load_problem *problem; /* NULL if it can be loaded */
    const load_problem *refusal; /* by the host's `allow` callback, of it or an ancestor */
    bool is_being_built;         /* to meet it again meanwhile is to have found a circle */
    bool host_was_asked;         /* so `refusal` is known */
    bool is_in_plan;
} class_node;

/* NULL only without memory. */
class_node *class_node_for(catalog_resolver *resolver, const sheaf_class_info *cls);

/* Takes the class that the first `level_count` levels of `shape` describe as present, though nothing declares it.
 * NULL only without memory. */
class_node *presume_class(catalog_resolver *resolver, const sheaf_shape *shape, size_t level_count);

/* The class's problem, or else the `allow` callback's refusal of it or an ancestor; or NULL. */
const load_problem *class_problem_or_refusal(catalog_resolver *resolver, class_node *node);

/* Itself or by an ancestor. */
bool class_implements(const plan_class *cls, const char *protocol);

#endif
