/* The public view of a shape. */
#include "catalog/shape.h"

static const shape_level *generation_of(const sheaf_shape *shape, size_t generation)
{
    return generation < shape->level_count ? shape_class(shape) - generation : NULL;
}

const char *sheaf_shape_name(const sheaf_shape *shape)
{
    return shape_class(shape)->name;
}

const char *sheaf_shape_ancestor(const sheaf_shape *shape, size_t generation)
{
    const shape_level *level = generation_of(shape, generation);
    return level ? level->name : NULL;
}

unsigned sheaf_shape_version(const sheaf_shape *shape, size_t generation)
{
    const shape_level *level = generation_of(shape, generation);
    return level ? level->version : 0;
}

const sheaf_provider *sheaf_shape_provider(const sheaf_shape *shape, size_t generation)
{
    const shape_level *level = generation_of(shape, generation);
    return level ? &level->provider : NULL;
}

size_t sheaf_shape_field_count(const sheaf_shape *shape)
{
    return shape->field_count;
}

const sheaf_field *sheaf_shape_field(const sheaf_shape *shape, size_t index)
{
    return index < shape->field_count ? &shape->fields[index] : NULL;
}

const char *sheaf_field_name(const sheaf_field *field)
{
    return field->name;
}

const char *sheaf_field_owner(const sheaf_field *field)
{
    return field->owner;
}

const char *sheaf_field_was(const sheaf_field *field)
{
    return field->was;
}

sheaf_type sheaf_field_type(const sheaf_field *field)
{
    return field->type.base;
}

sheaf_form sheaf_field_form(const sheaf_field *field)
{
    return field->type.form;
}

size_t sheaf_field_length(const sheaf_field *field)
{
    return field->type.length;
}

const char *sheaf_field_target(const sheaf_field *field)
{
    return field->type.target.name[0] ? field->type.target.name : NULL;
}

const sheaf_shape *sheaf_field_items(const sheaf_field *field)
{
    return field->type.items;
}

bool sheaf_field_is_weak(const sheaf_field *field)
{
    return field->type.weak;
}

bool sheaf_field_is_carried(const sheaf_field *field)
{
    return field->carried;
}

size_t sheaf_field_offset(const sheaf_field *field)
{
    return field->carried ? SHEAF_NO_OFFSET : field->offset;
}
