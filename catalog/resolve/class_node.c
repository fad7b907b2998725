/* An installed class's whole shape: its own fields on top of its superclass's, wherever that is now. */
#include "base/text.h"
#include "catalog/resolve/resolver.h"

static bool has_key(const void *node, const void *key)
{
    return class_key_equal(level_key(shape_class(((const class_node *)node)->planned.shape)), *(const class_key *)key);
}

class_node *presume_class(resolver *work, const sheaf_shape *shape)
{
    class_key key = level_key(shape_class(shape));
    uint64_t hash = hash_text(0, key.name);
    class_node *node = hash_map_find(&work->presumed, hash, has_key, &key);
    const sheaf_shape *kept = node ? NULL : arena_copy(&work->arena, shape, 1, sizeof *shape);
    if (kept && (node = resolver_remember(work, &work->presumed, hash, sizeof *node)))
        node->planned.shape = kept;
    return node;
}

/* Of a class that no document describes, only the name is known. */
static class_node *presume_named(resolver *work, class_key key)
{
    shape_level level = {{key.vendor, key.module, "", "", true}, key.name, "", "", 1};
    const shape_level *kept = arena_copy(&work->arena, &level, 1, sizeof level);
    return kept ? presume_class(work, &(sheaf_shape){.levels = kept, .level_count = 1, .alignment = 1}) : NULL;
}

static class_node *find_super(resolver *work, const sheaf_class_info *cls, const problem **why)
{
    const sheaf_class_info *super = info_class(cls->module, cls->super);
    class_key key = info_key_named(cls->module, cls->super);
    if (!super)
        super = find_class(work, &(class_query){.key = key, .was = ""}, why);
    if (!super) {
        family *kin = family_named(work, key.vendor, key.module);
        bool presumed = family_is_presumed(work, kin) || (work->compares && !family_copy(kin));
        if (presumed && kin)
            kin->lends_classes = true;
        return presumed ? presume_named(work, key) : NULL;
    }
    class_node *node = work->depth < SHAPE_MAX_LEVELS ? class_node_for(work, super) : NULL;
    if (node && !node->building && !node->problem)
        return node;
    *why = node && node->problem
               ? node->problem
               : problem_new(work, SHEAF_STATUS_UNLOADABLE, NULL, "the ancestry is a circle, or too long");
    return NULL;
}

/* Points references at their classes' present homes. */
static void follow_targets(resolver *work, const module_node *module, sheaf_field *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (fields[i].target.name[0])
            fields[i].target = key_in(module, fields[i].target.name);
        if (!fields[i].items)
            continue;
        sheaf_shape *items = arena_copy(&work->arena, fields[i].items, 1, sizeof *items);
        sheaf_field *members =
            items ? arena_copy(&work->arena, items->fields, items->field_count, sizeof *members) : NULL;
        if (!members)
            return;
        follow_targets(work, module, members, items->field_count);
        items->fields = members;
        fields[i].items = items;
    }
}

static const sheaf_shape *stack_shape(resolver *work, const module_node *module, const sheaf_shape *below,
                                      const sheaf_shape *own)
{
    sheaf_shape *shape = arena_copy(&work->arena, own, 1, sizeof *own);
    shape_level *levels = arena_new(&work->arena, below->level_count + 1, sizeof *levels);
    sheaf_field *fields = arena_new(&work->arena, below->field_count + own->field_count, sizeof *fields);
    if (!shape || !levels || !fields)
        return NULL;
    for (size_t i = 0; i <= below->level_count; i++)
        levels[i] = i < below->level_count ? below->levels[i] : own->levels[0];
    for (size_t i = 0; i < below->field_count + own->field_count; i++)
        fields[i] = i < below->field_count ? below->fields[i] : own->fields[i - below->field_count];
    follow_targets(work, module, fields + below->field_count, own->field_count);
    shape->levels = levels;
    shape->level_count += below->level_count;
    shape->fields = fields;
    shape->field_count += below->field_count;
    shape->alignment = MAX(shape->alignment, below->alignment);
    return shape;
}

static const char *misfit(const sheaf_class_info *cls, const class_node *super)
{
    const sheaf_shape *below = super->planned.shape;
    if (super->planned.info && (below->size > cls->size || info_field_within(cls, below->size)))
        return "its struct does not start with the superclass's";
    if (below->level_count >= SHAPE_MAX_LEVELS || below->field_count + cls->own->field_count > SHAPE_MAX_FIELDS)
        return "together they have too many ancestors or fields";
    for (size_t i = 0; i < below->level_count; i++)
        if (text_equal(below->levels[i].name, cls->name))
            return "an ancestor has the same name";
    return NULL;
}

static const problem *build_class(resolver *work, class_node *node, const module_node *module)
{
    const sheaf_class_info *cls = node->planned.info;
    const sheaf_shape *below = &(sheaf_shape){0};
    if (cls->super[0]) {
        const problem *why = NULL;
        const class_node *super = find_super(work, cls, &why);
        const char *words = super ? misfit(cls, super) : NULL;
        if (!super || words)
            return problem_because(
                work, why && !words ? why : problem_new(work, SHEAF_STATUS_UNLOADABLE, NULL, words ? words : ""),
                module->kin, arena_printf(&work->arena, "%s is a subclass of %s", cls->name, cls->super));
        node->planned.super = &super->planned;
        below = super->planned.shape;
    }
    node->planned.shape = stack_shape(work, module, below, cls->own);
    return node->planned.shape ? NULL : problem_new(work, SHEAF_STATUS_UNLOADABLE, NULL, "");
}

class_node *class_node_for(resolver *work, const sheaf_class_info *cls)
{
    class_node *node = hash_map_get(&work->classes, (uintptr_t)cls);
    const module_node *module = node ? NULL : module_node_for(work, cls->module);
    if (!module || !(node = resolver_remember(work, &work->classes, (uintptr_t)cls, sizeof *node)))
        return node;
    node->planned = (plan_class){.info = cls, .module = &module->planned};
    node->building = true;
    work->depth++;
    node->problem = module->problem ? module->problem : build_class(work, node, module);
    work->depth--;
    node->building = false;
    return node;
}

bool class_implements(const plan_class *cls, const char *protocol)
{
    for (; cls && cls->info; cls = cls->super)
        if (info_declaration(cls->info->module, SHEAF_RECORD_IMPLEMENTS, protocol, cls->info->name))
            return true;
    return false;
}
