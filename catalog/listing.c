/* Lists of what is installed, for menus and tools. */
#include "base/arguments.h"
#include "base/text.h"
#include "catalog/resolve/resolver.h"

#include <stdlib.h>

/* In search order. */
static module_list every_module(resolver *work)
{
    module_list all = {0};
    EACH (entry, work->catalog->entries) {
        const sheaf_module_info *module = catalog_describe(work->catalog, *entry);
        work->arena.failed |= !module;
        if (module)
            ARENA_PUSH(&work->arena, all, module);
    }
    if (all.count > 1)
        qsort(all.items, all.count, sizeof *all.items, module_order);
    return all;
}

static bool is_in_use(resolver *work, const sheaf_module_info *module)
{
    return module->name[0] && family_copy(family_of(work, module)) == module;
}

module_list modules_in_use(resolver *work)
{
    module_list all = every_module(work), used;
    do {
        used = (module_list){0};
        EACH (module, all) {
            const module_node *node = is_in_use(work, *module) ? module_node_for(work, *module) : NULL;
            if (!node)
                continue;
            ARENA_PUSH(&work->arena, used, *module);
            problem_blame(node->problem);
        }
    } while (resolver_try_other_copies(work));
    return used;
}

/* Copies a list of pointers for the caller, and frees the resolver. */
static void *hand_over(resolver *work, const void *items, size_t count, sheaf_error **error)
{
    void *copy = work->arena.failed ? NULL : memory_new(&system_allocator, count + 1, sizeof(void *));
    if (!copy)
        fail_memory(error);
    else if (count > 0)
        memcpy(copy, items, count * sizeof(void *));
    plan_free(&work->made);
    return copy;
}

const sheaf_module_info **sheaf_catalog_modules(sheaf_catalog *catalog, sheaf_error **error)
{
    resolver *work = resolver_new(catalog, NULL, error);
    if (!work)
        return NULL;
    module_list all = every_module(work);
    return hand_over(work, all.items, all.count, error);
}

const sheaf_module_info *sheaf_catalog_module(sheaf_catalog *catalog, const char *name, sheaf_error **error)
{
    resolver *work = resolver_new(catalog, NULL, error);
    if (!work)
        return NULL;
    const sheaf_module_info *module;
    const problem *why = NULL;
    do {
        module = find_module(work, name, &why);
        const module_node *node = module ? module_node_for(work, module) : NULL;
        problem_blame(node ? node->problem : NULL);
    } while (resolver_try_other_copies(work));
    if (!module)
        fail_problem(work, why, error);
    plan *made = resolver_finish(work, error);
    module = made ? module : NULL;
    plan_free(made);
    return module;
}

static bool descends_from(const sheaf_shape *shape, class_key wanted)
{
    for (const shape_level *level = shape->levels; level < shape_class(shape); level++)
        if (text_equal(level->name, wanted.name) &&
            (!wanted.module[0] || text_equal(level->provider.name, wanted.module)) &&
            (!wanted.vendor[0] || text_equal(level->provider.vendor, wanted.vendor)))
            return true;
    return false;
}

static bool passes(resolver *work, const sheaf_class_filter *filter, class_key ancestor, const sheaf_class_info *cls)
{
    if ((filter->concrete && cls->abstract) || (filter->tag && !words_contain(cls->tags, filter->tag)) ||
        (filter->kind && !text_equal(filter->kind, cls->module->kind)) ||
        (filter->parent && (!cls->module->parent[0] || !text_equal(filter->parent->package, cls->module->parent))))
        return false;
    const class_node *node = class_node_for(work, cls);
    return node && !node->problem && (!filter->subclass_of || descends_from(node->planned.shape, ancestor)) &&
           (!filter->implements || class_implements(&node->planned, filter->implements));
}

static int class_order(const void *first, const void *second)
{
    const sheaf_class_info *a = *(const sheaf_class_info *const *)first, *b = *(const sheaf_class_info *const *)second;
    int order = strcmp(a->name, b->name);
    return order ? order : module_order(&a->module, &b->module);
}

class_list classes_of(resolver *work, const module_list *modules)
{
    class_list all = {0};
    EACH (module, *modules)
        for (size_t i = 0; i < (*module)->class_count; i++)
            ARENA_PUSH(&work->arena, all, (*module)->classes[i]);
    if (all.count > 1)
        qsort(all.items, all.count, sizeof *all.items, class_order);
    return all;
}

/* A bare name is the host's class if the host has one; otherwise any of that name. */
static class_key ancestor_named(resolver *work, const char *name)
{
    class_query query = {.key = class_key_parse(&work->arena, name), .was = ""};
    const sheaf_class_info *cls = find_class(work, &query, NULL);
    return cls ? info_class_key(cls) : query.key;
}

const sheaf_class_info **sheaf_catalog_classes_sized(sheaf_catalog *catalog, const sheaf_class_filter *filter,
                                                     size_t filter_size, sheaf_error **error)
{
    sheaf_class_filter wanted;
    if (!read_sized_struct(&wanted, sizeof wanted, filter, filter_size, "sheaf_class_filter", error))
        return NULL;
    resolver *work = resolver_new(catalog, NULL, error);
    if (!work)
        return NULL;
    module_list modules = modules_in_use(work);
    class_list all = classes_of(work, &modules);
    class_key ancestor = ancestor_named(work, wanted.subclass_of ? wanted.subclass_of : "");
    size_t count = 0;
    EACH (cls, all)
        if (passes(work, &wanted, ancestor, *cls))
            all.items[count++] = *cls;
    return hand_over(work, all.items, count, error);
}

static bool is_same_module(const sheaf_module_info *a, const sheaf_module_info *b)
{
    return text_equal(description_of(a)->identity, description_of(b)->identity);
}

static bool builds_on(resolver *work, const sheaf_module_info *user, const sheaf_module_info *module)
{
    const problem *why;
    for (size_t i = 0; i < user->declaration_count; i++) {
        const sheaf_declaration *declared = user->declarations[i];
        const sheaf_module_info *exporter =
            declared->kind == SHEAF_RECORD_IMPORT ? find_exporter(work, user, declared, &why) : NULL;
        if (exporter && is_same_module(exporter, module))
            return true;
    }
    for (size_t i = 0; i < user->class_count; i++) {
        class_query query = {.key = info_key_named(user, user->classes[i]->super), .was = ""};
        const sheaf_class_info *super = query.key.name[0] ? find_class(work, &query, NULL) : NULL;
        if (super && is_same_module(super->module, module))
            return true;
    }
    return false;
}

const sheaf_module_info **sheaf_catalog_importers(sheaf_catalog *catalog, const sheaf_module_info *module,
                                                  sheaf_error **error)
{
    resolver *work = resolver_new(catalog, NULL, error);
    if (!work)
        return NULL;
    module_list users = modules_in_use(work);
    size_t count = 0;
    EACH (user, users)
        if (!is_same_module(*user, module) && builds_on(work, *user, module))
            users.items[count++] = *user;
    return hand_over(work, users.items, count, error);
}
