#include "catalog/resolve/class_node.h"

#include "base/text.h"
#include "catalog/resolve/class_lookup.h"
#include "catalog/resolve/module_copies.h"
#include "catalog/resolve/module_node.h"

#include <assert.h>

static bool has_key(const void *value, const void *key)
{
    const class_node *node = value;
    return class_key_equal(level_key(shape_class(node->planned.shape)), *(const class_key *)key);
}

class_node *presume_class(catalog_resolver *resolver, const sheaf_shape *shape, size_t level_count)
{
    class_key key = level_key(&shape->levels[level_count - 1]);
    uint64_t hash = hash_text(hash_text(hash_text(0, key.vendor), key.module), key.name);
    class_node *node = hash_map_find(&resolver->presumed, hash, has_key, &key);
    if (node)
        return node;
    sheaf_shape ancestor = shape_ancestor(shape, level_count);
    const sheaf_shape *kept = arena_copy(&resolver->arena, &ancestor, 1, sizeof ancestor);
    if (!kept)
        return NULL;
    node = resolver_new_in_map(resolver, &resolver->presumed, hash, sizeof *node);
    if (node)
        node->planned.shape = kept;
    return node;
}

/* NULL if it may not be presumed. Unless a document has described the class, only its name is known. */
static class_node *presume_superclass(catalog_resolver *resolver, class_key key)
{
    module_copies *copies = copies_named(resolver, key.vendor, key.module);
    if (!copies)
        return NULL;
    bool may_be_absent = resolver->is_lenient && !copy_in_use(copies);
    if (!may_be_absent && !copies_are_presumed_host(resolver, copies))
        return NULL;
    copies->has_presumed_superclass = true;
    shape_level *level = arena_new(&resolver->arena, 1, sizeof *level);
    if (!level)
        return NULL;
    sheaf_provider provider = {.vendor = key.vendor, .name = key.module, .version = "", .url = "", .is_host = true};
    *level = level_named(key.name, 1);
    level->provider = provider;
    return presume_class(resolver, &(sheaf_shape){.levels = level, .level_count = 1, .alignment = 1}, 1);
}

/* If there is none that can be loaded, stores why. */
static class_node *find_superclass(catalog_resolver *resolver, const sheaf_class_info *cls, const load_problem **why)
{
    class_key key = description_key_named(cls->module, cls->super);
    const sheaf_class_info *super = description_class(cls->module, cls->super);
    if (!super)
        super = find_class_by_key(resolver, key, why);
    if (!super)
        return presume_superclass(resolver, key);
    class_node *node = NULL;
    if (resolver->depth < SHAPE_MAX_LEVELS)
        node = class_node_for(resolver, super);
    if (!node || node->is_being_built) {
        *why = problem_new(resolver, SHEAF_STATUS_UNLOADABLE, NULL, "the ancestry is a circle, or too long");
        return NULL;
    }
    *why = node->problem;
    return node->problem ? NULL : node;
}

/* Points references at the modules that have their classes now. The shapes of lists' items are shared with the
 * description, so they are copied first. */
static void resolve_targets(catalog_resolver *resolver, const module_node *module, sheaf_field *fields, size_t count)
{
    for (sheaf_field *field = fields; field < fields + count; field++) {
        if (field->type.target.name[0])
            field->type.target = module_node_key(module, field->type.target.name);
        if (!field->type.items)
            continue;
        sheaf_shape *items = arena_copy(&resolver->arena, field->type.items, 1, sizeof *items);
        sheaf_field *members =
            arena_copy(&resolver->arena, field->type.items->fields, field->type.items->field_count, sizeof *members);
        if (!items || !members)
            return;
        resolve_targets(resolver, module, members, items->field_count);
        items->fields = members;
        field->type.items = items;
    }
}

/* Whether linking can make the field differ from its declaration. */
static bool may_be_redirected(const module_node *module, const sheaf_field *field)
{
    const char *target = field->type.target.name;
    return field->type.items ||
           (target[0] && description_declaration(module->planned.info, SHEAF_RECORD_SHARED, target, ""));
}

/* A class's inherited fields and then its own. Where that changes nothing it gives the description's array, and no
 * copy. NULL without memory. */
static const sheaf_field *join_fields(catalog_resolver *resolver, const module_node *module,
                                      const sheaf_shape *inherited, const sheaf_shape *own)
{
    bool needs_copy = inherited->field_count > 0;
    for (size_t i = 0; !needs_copy && i < own->field_count; i++)
        needs_copy = may_be_redirected(module, &own->fields[i]);
    if (!needs_copy)
        return own->fields;
    sheaf_field *fields = arena_raw(&resolver->arena, inherited->field_count + own->field_count, sizeof *fields);
    if (!fields)
        return NULL;
    for (size_t i = 0; i < inherited->field_count; i++)
        fields[i] = inherited->fields[i];
    sheaf_field *own_fields = fields + inherited->field_count;
    for (size_t i = 0; i < own->field_count; i++)
        own_fields[i] = own->fields[i];
    resolve_targets(resolver, module, own_fields, own->field_count);
    return fields;
}

/* NULL without memory. */
static const sheaf_shape *join_shapes(catalog_resolver *resolver, const module_node *module,
                                      const sheaf_shape *inherited, const sheaf_shape *own)
{
    assert(own->level_count == 1);
    sheaf_shape *shape = arena_copy(&resolver->arena, own, 1, sizeof *own);
    shape_level *levels = arena_new(&resolver->arena, inherited->level_count + 1, sizeof *levels);
    const sheaf_field *fields = join_fields(resolver, module, inherited, own);
    if (!shape || !levels || !fields)
        return NULL;
    for (size_t i = 0; i < inherited->level_count; i++)
        levels[i] = inherited->levels[i];
    levels[inherited->level_count] = own->levels[0];
    shape->levels = levels;
    shape->level_count += inherited->level_count;
    shape->fields = fields;
    shape->field_count += inherited->field_count;
    shape->alignment = MAX(shape->alignment, inherited->alignment);
    return shape;
}

/* Why the class cannot be a subclass of this one, or NULL. */
static const char *subclassing_fault(const sheaf_class_info *cls, const class_node *super)
{
    const sheaf_shape *inherited = super->planned.shape;
    const sheaf_class_info *base = super->planned.info;
    if (base && (inherited->size > cls->size || class_field_within(cls, class_data_size(base))))
        return "its struct does not start with the superclass's";
    if (inherited->level_count >= SHAPE_MAX_LEVELS || inherited->field_count + cls->own->field_count > SHAPE_MAX_FIELDS)
        return "together they have too many ancestors or fields";
    for (size_t i = 0; i < inherited->level_count; i++)
        if (text_equal(inherited->levels[i].name, cls->name))
            return "an ancestor has the same name";
    return NULL;
}

/* Sets the node's `super`, or returns why it can have none. */
static const load_problem *link_superclass(catalog_resolver *resolver, class_node *node)
{
    const load_problem *why = NULL;
    const class_node *super = find_superclass(resolver, node->planned.info, &why);
    if (!super) {
        assert(why);
        return why;
    }
    const char *fault = subclassing_fault(node->planned.info, super);
    if (fault)
        return problem_new(resolver, SHEAF_STATUS_UNLOADABLE, NULL, fault);
    node->planned.super = &super->planned;
    return NULL;
}

/* Sets the node's shape, or returns why it can have none. */
static const load_problem *build_class(catalog_resolver *resolver, class_node *node, const module_node *module)
{
    const sheaf_class_info *cls = node->planned.info;
    if (module->problem)
        return module->problem;
    const sheaf_shape *inherited = &(sheaf_shape){0};
    if (cls->super[0]) {
        const load_problem *cause = link_superclass(resolver, node);
        if (cause)
            return problem_because(resolver, cause, module->copies,
                                   arena_printf(&resolver->arena, "%s is a subclass of %s", cls->name, cls->super));
        assert(node->planned.super);
        inherited = node->planned.super->shape;
    }
    node->planned.shape = join_shapes(resolver, module, inherited, cls->own);
    if (!node->planned.shape)
        return problem_new(resolver, SHEAF_STATUS_UNLOADABLE, NULL, "");
    return NULL;
}

class_node *class_node_for(catalog_resolver *resolver, const sheaf_class_info *cls)
{
    class_node *node = hash_map_get(&resolver->classes, (uintptr_t)cls);
    if (node)
        return node;
    const module_node *module = module_node_for(resolver, cls->module);
    if (!module)
        return NULL;
    node = resolver_new_in_map(resolver, &resolver->classes, (uintptr_t)cls, sizeof *node);
    if (!node)
        return NULL;
    node->planned = (plan_class){.info = cls, .module = &module->planned};
    node->is_being_built = true;
    resolver->depth++;
    node->problem = build_class(resolver, node, module);
    resolver->depth--;
    node->is_being_built = false;
    return node;
}

const load_problem *class_problem_or_refusal(catalog_resolver *resolver, class_node *node)
{
    const sheaf_class_info *cls = node->planned.info;
    const plan_choices *choices = &resolver->choices;
    if (node->problem)
        return node->problem;
    if (node->host_was_asked || !choices->allow || !cls)
        return node->refusal;
    node->host_was_asked = true;
    if (node->planned.super)
        node->refusal = class_problem_or_refusal(resolver, (class_node *)node->planned.super);
    bool is_allowed = choices->allow(choices->context, cls->module->vendor, cls->module->name, cls->name);
    if (!is_allowed)
        node->refusal =
            problem_new(resolver, SHEAF_STATUS_FORBIDDEN, NULL,
                        arena_printf(&resolver->arena, "the application does not allow %s here", cls->name));
    return node->refusal;
}

bool class_implements(const plan_class *cls, const char *protocol)
{
    for (; cls && cls->info; cls = cls->super)
        if (description_declaration(cls->info->module, SHEAF_RECORD_IMPLEMENTS, protocol, cls->info->name))
            return true;
    return false;
}
