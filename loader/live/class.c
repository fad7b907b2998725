/* Live classes. Each is made on first need, since its ancestors may need modules that its siblings do not. */
#include "loader/live/module.h"

#include <string.h>

static sheaf_class *class_new(sheaf_module *module, const plan_class *planned, const sheaf_class *super)
{
    memory_arena arena = {.allocator = *module->runtime->allocator};
    size_t level_count = planned->shape->level_count;
    sheaf_class *cls = arena_new(&arena, 1, sizeof *cls);
    memo *memos = arena_new(&arena, 2, sizeof *memos);
    const sheaf_class **ancestry = arena_new(&arena, level_count, sizeof *ancestry);
    const sheaf_shape *shape = shape_copy(&arena, planned->shape);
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
                         .protocols = &memos[0],
                         .casts = &memos[1],
                         .arena = arena};
    return declared->variants = cls;
}

sheaf_class *class_realize(sheaf_module *module, const plan_class *planned, const sheaf_class *super)
{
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
