#include "catalog/resolve/all_modules.h"

#include "catalog/resolve/module_copies.h"
#include "catalog/resolve/module_node.h"

#include <stdlib.h>
#include <string.h>

module_list every_module(catalog_resolver *resolver)
{
    module_list all = {0};
    EACH (entry, resolver->catalog->entries) {
        const sheaf_module_info *module = catalog_describe(resolver->catalog, *entry);
        resolver->arena.failed |= !module;
        if (module)
            ARENA_PUSH(&resolver->arena, all, module);
    }
    if (all.count > 1)
        qsort(all.items, all.count, sizeof *all.items, module_order);
    return all;
}

module_list modules_in_use(catalog_resolver *resolver)
{
    module_list all = every_module(resolver), used;
    do {
        used = (module_list){0};
        EACH (module, all) {
            if (!(*module)->name[0] || copy_in_use(copies_of(resolver, *module)) != *module)
                continue;
            const module_node *node = module_node_for(resolver, *module);
            if (!node)
                continue;
            ARENA_PUSH(&resolver->arena, used, *module);
            problem_blame(node->problem);
        }
    } while (resolver_try_other_copies(resolver));
    return used;
}

static int class_order(const void *first, const void *second)
{
    const sheaf_class_info *a = *(const sheaf_class_info *const *)first, *b = *(const sheaf_class_info *const *)second;
    int order = strcmp(a->name, b->name);
    return order ? order : module_order(&a->module, &b->module);
}

class_list classes_of(catalog_resolver *resolver, const module_list *modules)
{
    class_list all = {0};
    EACH (module, *modules)
        for (size_t i = 0; i < (*module)->class_count; i++)
            ARENA_PUSH(&resolver->arena, all, (*module)->classes[i]);
    if (all.count > 1)
        qsort(all.items, all.count, sizeof *all.items, class_order);
    return all;
}
