#include "loader/live/live_class.h"

#include "loader/dispatch/answer_cache.h"
#include "loader/live/loaded_module.h"
#include "loader/live/managed_members.h"
#include "loader/live/module_imports.h"

#include <string.h>

/* Whether the fields are the very ones of the module's description, which outlasts the class, and
 * class_bind_members has nothing to write into them. */
static bool can_borrow_fields(const sheaf_module *module, const plan_class *planned)
{
    const sheaf_shape *shape = planned->shape;
    if (shape->fields != module->info->classes[planned->info->index]->own->fields)
        return false;
    for (size_t i = 0; i < shape->field_count; i++)
        if (field_needs_binding(&shape->fields[i]))
            return false;
    return true;
}

static const sheaf_shape *lasting_shape(memory_arena *arena, const sheaf_module *module, const plan_class *planned)
{
    if (!can_borrow_fields(module, planned))
        return shape_copy(arena, planned->shape);
    sheaf_shape levels_alone = *planned->shape;
    levels_alone.field_count = 0;
    sheaf_shape *shape = shape_copy(arena, &levels_alone);
    if (!shape)
        return NULL;
    shape->fields = planned->shape->fields;
    shape->field_count = planned->shape->field_count;
    return shape;
}

/* The planned shape, with what the module of each level is linked to. */
static const sheaf_shape *linked_shape(memory_arena *arena, const sheaf_module *module, const plan_class *planned,
                                       const sheaf_class *super)
{
    const sheaf_shape *shape = lasting_shape(arena, module, planned);
    for (size_t i = 0; shape && i < shape->level_count; i++)
        level_record_imports(arena, (shape_level *)&shape->levels[i],
                             super && i + 1 < shape->level_count ? super->ancestry[i]->module : module);
    return shape;
}

static sheaf_class *class_new(sheaf_module *module, const plan_class *planned, const sheaf_class *super)
{
    memory_arena arena = {.allocator = *module->runtime->allocator};
    size_t level_count = planned->shape->level_count;
    sheaf_class *cls = arena_new(&arena, 1, sizeof *cls);
    answer_cache *caches = arena_new(&arena, 2, sizeof *caches);
    const sheaf_class **ancestry = arena_new(&arena, level_count, sizeof *ancestry);
    const sheaf_shape *shape = linked_shape(&arena, module, planned, super);
    if (arena.failed) {
        arena_free(&arena);
        return NULL;
    }
    if (super)
        memcpy(ancestry, super->ancestry, (level_count - 1) * sizeof *ancestry);
    ancestry[level_count - 1] = cls;
    declared_class *declared = &module->classes[planned->info->index];
    *cls = (sheaf_class){.shape = shape,
                         .module = module,
                         .ancestry = ancestry,
                         .record = declared->record,
                         .transient = declared->record.transient || (super && super->transient),
                         .declared = declared,
                         .next_variant = declared->variants,
                         .protocols = &caches[0],
                         .casts = &caches[1],
                         .arena = arena};
    if (!class_bind_members(cls)) {
        class_free(cls);
        return NULL;
    }
    declared->variants = cls;
    return cls;
}

sheaf_class *class_realize(sheaf_module *module, const plan_class *planned, const sheaf_class *super)
{
    assert(runtime_is_locked(module->runtime));
    assert(planned->shape->level_count == (super ? super->shape->level_count : 0) + 1);
    for (sheaf_class *cls = module->classes[planned->info->index].variants; cls; cls = cls->next_variant)
        if (sheaf_class_super(cls) == super && shape_same(cls->shape, planned->shape))
            return cls;
    return class_new(module, planned, super);
}

void class_free(sheaf_class *cls)
{
    memory_arena arena = cls->arena;
    arena_free(&arena);
}

const char *sheaf_class_name(const sheaf_class *cls)
{
    return cls ? cls->record.name : NULL;
}

sheaf_module *sheaf_class_module(const sheaf_class *cls)
{
    return cls ? cls->module : NULL;
}

const sheaf_class *sheaf_class_super(const sheaf_class *cls)
{
    return cls && cls->shape->level_count > 1 ? cls->ancestry[cls->shape->level_count - 2] : NULL;
}

const sheaf_shape *sheaf_class_shape(const sheaf_class *cls)
{
    return cls ? cls->shape : NULL;
}

const void *sheaf_class_as_for(const sheaf_entry *caller, const sheaf_class *cls, const char *protocol, size_t size)
{
    return cls ? class_protocol(cls, caller, protocol, size) : NULL;
}
