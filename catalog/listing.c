/* Lists of what is installed, for menus and tools. */
#include "base/arguments.h"
#include "base/text.h"
#include "catalog/resolve/all_modules.h"
#include "catalog/resolve/class_lookup.h"
#include "catalog/resolve/class_node.h"
#include "catalog/resolve/imports.h"
#include "catalog/resolve/module_copies.h"
#include "catalog/resolve/module_node.h"

/* Copies a list of pointers for the caller, with a NULL at its end, and frees the resolver. */
static void *finish_list(catalog_resolver *resolver, const void *items, size_t count, sheaf_error **error)
{
    void *copy = NULL;
    if (!resolver->arena.failed)
        copy = memory_new(&system_allocator, count + 1, sizeof(void *));
    if (!copy)
        fail_memory(error);
    else if (count > 0)
        memcpy(copy, items, count * sizeof(void *));
    resolver_free(resolver);
    return copy;
}

const sheaf_module_info **sheaf_catalog_modules(sheaf_catalog *catalog, sheaf_error **error)
{
    catalog_resolver *resolver = resolver_new(catalog, NULL, error);
    if (!resolver)
        return NULL;
    module_list all = every_module(resolver);
    return finish_list(resolver, all.items, all.count, error);
}

const sheaf_module_info *sheaf_catalog_module(sheaf_catalog *catalog, const char *name, sheaf_error **error)
{
    catalog_resolver *resolver = resolver_new(catalog, NULL, error);
    if (!resolver)
        return NULL;
    const sheaf_module_info *module;
    const load_problem *why = NULL;
    do {
        module = find_module_named(resolver, name, &why);
        if (!module)
            continue;
        const module_node *node = module_node_for(resolver, module);
        if (node)
            problem_blame(node->problem);
    } while (resolver_try_other_copies(resolver));
    if (resolver->arena.failed) {
        fail_memory(error);
        module = NULL;
    } else if (!module) {
        fail_problem(resolver, why, error);
    }
    resolver_free(resolver);
    return module;
}

/* Parts of `wanted` that are empty fit any. */
static bool descends_from(const sheaf_shape *shape, class_key wanted)
{
    for (const shape_level *level = shape->levels; level < shape_class(shape); level++)
        if (text_equal(level->name, wanted.name) &&
            key_accepts_module(wanted, level->provider.vendor, level->provider.name))
            return true;
    return false;
}

static bool is_plug_in_of(const sheaf_module_info *module, const sheaf_module_info *parent)
{
    return module->parent[0] && text_equal(parent->package, module->parent);
}

static bool passes_filter(catalog_resolver *resolver, const sheaf_class_filter *filter, class_key ancestor,
                          const sheaf_class_info *cls)
{
    if (filter->concrete && cls->abstract)
        return false;
    if (filter->tag && !words_contain(cls->tags, filter->tag))
        return false;
    if (filter->kind && !text_equal(filter->kind, cls->module->kind))
        return false;
    if (filter->parent && !is_plug_in_of(cls->module, filter->parent))
        return false;
    const class_node *node = class_node_for(resolver, cls);
    if (!node || node->problem)
        return false;
    if (filter->subclass_of && !descends_from(node->planned.shape, ancestor))
        return false;
    return !filter->implements || class_implements(&node->planned, filter->implements);
}

/* A bare name is the host's class if the host has one; otherwise any of that name. */
static class_key ancestor_named(catalog_resolver *resolver, const char *name)
{
    class_key key = class_key_parse(&resolver->arena, name);
    if (choose_version(resolver, &key))
        return (class_key){"", "", ""};
    const sheaf_class_info *cls = find_class_by_key(resolver, key, NULL);
    return cls ? key_of_class(cls) : key;
}

const sheaf_class_info **sheaf_catalog_classes_sized(sheaf_catalog *catalog, const sheaf_class_filter *filter,
                                                     size_t filter_size, sheaf_error **error)
{
    sheaf_class_filter wanted;
    if (!read_sized_struct(&wanted, sizeof wanted, filter, filter_size, "sheaf_class_filter", error))
        return NULL;
    catalog_resolver *resolver = resolver_new(catalog, NULL, error);
    if (!resolver)
        return NULL;
    class_key ancestor = ancestor_named(resolver, wanted.subclass_of ? wanted.subclass_of : "");
    module_list modules = modules_in_use(resolver);
    class_list all = classes_of(resolver, &modules);
    size_t count = 0;
    EACH (cls, all)
        if (passes_filter(resolver, &wanted, ancestor, *cls))
            all.items[count++] = *cls;
    return finish_list(resolver, all.items, count, error);
}

static bool is_same_module(const sheaf_module_info *a, const sheaf_module_info *b)
{
    return text_equal(description_of(a)->identity, description_of(b)->identity);
}

static bool imports_from(catalog_resolver *resolver, const sheaf_module_info *user, const sheaf_module_info *module)
{
    for (size_t i = 0; i < user->declaration_count; i++) {
        if (user->declarations[i]->kind != SHEAF_RECORD_IMPORT)
            continue;
        const load_problem *why;
        const sheaf_module_info *exporter = find_exporter(resolver, user, user->declarations[i], &why);
        if (exporter && is_same_module(exporter, module))
            return true;
    }
    return false;
}

static bool subclasses_from(catalog_resolver *resolver, const sheaf_module_info *user, const sheaf_module_info *module)
{
    for (size_t i = 0; i < user->class_count; i++) {
        class_key key = description_key_named(user, user->classes[i]->super);
        if (!key.name[0])
            continue;
        const sheaf_class_info *super = find_class_by_key(resolver, key, NULL);
        if (super && is_same_module(super->module, module))
            return true;
    }
    return false;
}

const sheaf_module_info **sheaf_catalog_importers(sheaf_catalog *catalog, const sheaf_module_info *module,
                                                  sheaf_error **error)
{
    catalog_resolver *resolver = resolver_new(catalog, NULL, error);
    if (!resolver)
        return NULL;
    module_list users = modules_in_use(resolver);
    size_t count = 0;
    EACH (user, users) {
        if (is_same_module(*user, module))
            continue;
        if (imports_from(resolver, *user, module) || subclasses_from(resolver, *user, module))
            users.items[count++] = *user;
    }
    return finish_list(resolver, users.items, count, error);
}
