/* Filling the plan with what has no problem, each after all that it needs. */
#ifndef CATALOG_PLANNING_LOAD_ORDER_H
#define CATALOG_PLANNING_LOAD_ORDER_H

#include "catalog/resolve/class_node.h"
#include "catalog/resolve/module_node.h"

void plan_add_module(catalog_resolver *resolver, module_node *node);
void plan_add_class(catalog_resolver *resolver, class_node *node);

#endif
