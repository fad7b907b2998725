#include "object/values/carried_shape.h"

#include "base/text.h"

/* `copy` is the caller's own, with all that it points at. No code knows its structs, so they are packed afresh. */
static void carry_all(sheaf_shape *copy)
{
    sheaf_field *fields = (sheaf_field *)copy->fields;
    copy->size = 0;
    copy->alignment = 1;
    for (size_t i = 0; i < copy->field_count; i++) {
        fields[i].carried = true;
        if (fields[i].type.items)
            carry_all((sheaf_shape *)fields[i].type.items);
        shape_place(copy, &fields[i]);
    }
    copy->size = align_up(MAX(copy->size, 1), copy->alignment);
}

sheaf_field field_carried(memory_arena *arena, const sheaf_field *field)
{
    sheaf_field copy = field_copy(arena, field);
    copy.carried = true;
    if (copy.type.items)
        carry_all((sheaf_shape *)copy.type.items);
    return copy;
}

const sheaf_shape *shape_all_carried(memory_arena *arena, const sheaf_shape *shape)
{
    sheaf_shape *copy = shape_copy(arena, shape);
    if (copy)
        carry_all(copy);
    return copy;
}

const sheaf_shape *shape_place_carried(memory_arena *arena, const sheaf_shape *shape, const sheaf_shape *class_shape)
{
    sheaf_shape *copy = shape_copy(arena, shape);
    if (!copy)
        return NULL;
    sheaf_field *fields = (sheaf_field *)copy->fields;
    copy->size = class_shape ? class_shape->size : 0;
    copy->alignment = class_shape ? class_shape->alignment : 1;
    for (size_t i = 0; i < copy->field_count; i++)
        if (fields[i].carried)
            shape_place(copy, &fields[i]);
    return copy;
}

const sheaf_field *shape_find_carried(const sheaf_shape *shape, const sheaf_field *namesake)
{
    for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (field->carried && text_equal(field->name, namesake->name) && text_equal(field->owner, namesake->owner))
            return field;
    return NULL;
}
