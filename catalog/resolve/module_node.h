/* Whether a module can be loaded: its own faults, the structs that it shares, and its imports. */
#ifndef CATALOG_RESOLVE_MODULE_NODE_H
#define CATALOG_RESOLVE_MODULE_NODE_H

#include "catalog/resolve/resolver.h"

typedef struct module_node {
    plan_module planned; /* first, so that a plan_module can be cast to its node */
    module_copies *copies;
    const load_problem *problem; /* NULL if it can be loaded */
    bool is_needed;              /* by the plan, and `needed_by` is decided */
    bool is_in_plan;             /* or is about to be, once its exporters are */
} module_node;

/* NULL only without memory. */
module_node *module_node_for(catalog_resolver *resolver, const sheaf_module_info *module);

/* The class that a name in the module's declarations means among the installed modules. */
class_key module_node_key(const module_node *node, const char *name);

/* How what an includer saw differs from the provider's struct, or NULL. `cls` is NULL if the struct is no class. */
const char *layout_difference(memory_arena *arena, const sheaf_declaration *shared, const sheaf_module_info *provider,
                              const sheaf_class_info *cls);

#endif
