#include "catalog/planning/load_order.h"

#include <assert.h>

/* Only the first module to need it is remembered, and none if it was asked for itself. */
static void note_needed_by(module_node *node, const module_node *user, const char *name)
{
    if (node->is_needed)
        return;
    node->is_needed = true;
    node->planned.needed_by = &user->planned;
    node->planned.needed_for = name;
}

void plan_add_module(catalog_resolver *resolver, module_node *node)
{
    assert(!node->problem);
    if (node->is_in_plan)
        return;
    node->is_in_plan = node->is_needed = true;
    const sheaf_module_info *module = node->planned.info;
    for (size_t i = 0; i < module->declaration_count; i++) {
        module_node *exporter = (module_node *)node->planned.links[i].exporter;
        if (exporter) {
            note_needed_by(exporter, node, module->declarations[i]->name);
            plan_add_module(resolver, exporter);
        }
    }
    node->planned.index = resolver->result.modules.count;
    ARENA_PUSH(&resolver->arena, resolver->result.modules, &node->planned);
}

void plan_add_class(catalog_resolver *resolver, class_node *node)
{
    assert(!node->problem && node->planned.shape);
    module_node *module = (module_node *)node->planned.module;
    class_node *super = (class_node *)node->planned.super;
    if (node->is_in_plan)
        return;
    node->is_in_plan = module->is_needed = true;
    if (super && super->planned.info) {
        note_needed_by((module_node *)super->planned.module, module, super->planned.info->name);
        plan_add_class(resolver, super);
    }
    plan_add_module(resolver, module);
    node->planned.index = resolver->result.classes.count;
    ARENA_PUSH(&resolver->arena, resolver->result.classes, &node->planned);
}
