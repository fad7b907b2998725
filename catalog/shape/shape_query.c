/* The public view of a shape. */
#include "catalog/shape.h"

#include <math.h>
#include <stdlib.h>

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

const sheaf_provider *sheaf_shape_import(const sheaf_shape *shape, size_t generation, size_t index)
{
    const shape_level *level = generation_of(shape, generation);
    return level && index < level->import_count ? &level->imports[index].exporter : NULL;
}

const char *sheaf_shape_reads(const sheaf_shape *shape, size_t generation)
{
    const shape_level *level = generation_of(shape, generation);
    return level ? level->reads : NULL;
}

const char *sheaf_shape_joined(const sheaf_shape *shape, size_t generation)
{
    const shape_level *level = generation_of(shape, generation);
    return level ? level->joined : NULL;
}

bool sheaf_shape_has_migrate(const sheaf_shape *shape, size_t generation)
{
    const shape_level *level = generation_of(shape, generation);
    return level && level->has_migrate;
}

bool sheaf_shape_has_tag(const sheaf_shape *shape)
{
    return shape->has_tag;
}

size_t sheaf_shape_field_count(const sheaf_shape *shape)
{
    return shape->field_count;
}

const sheaf_field *sheaf_shape_field(const sheaf_shape *shape, size_t index)
{
    return index < shape->field_count ? &shape->fields[index] : NULL;
}

static int declared_order(const void *first, const void *second, void *shape)
{
    const sheaf_field *a = *(const sheaf_field *const *)first, *b = *(const sheaf_field *const *)second;
    const shape_level *a_owner = shape_owner(shape, a), *b_owner = shape_owner(shape, b);
    if (a_owner != b_owner)
        return !b_owner || (a_owner && a_owner < b_owner) ? -1 : 1;
    int owners = strcmp(a->owner, b->owner); /* of those that have left the ancestry */
    if (owners != 0)
        return owners;
    if (a->carried != b->carried)
        return a->carried - b->carried;
    if (a->notes.order != b->notes.order)
        return a->notes.order < b->notes.order ? -1 : 1;
    return (a > b) - (a < b);
}

void sheaf_shape_fields_in_order(const sheaf_shape *shape, const sheaf_field **fields)
{
    for (size_t i = 0; i < shape->field_count; i++)
        fields[i] = &shape->fields[i];
    if (shape->field_count > 1)
        qsort_r(fields, shape->field_count, sizeof *fields, declared_order, (void *)shape);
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
    return field->carried || field->managed.key ? SHEAF_NO_OFFSET : field->offset;
}

size_t sheaf_field_rank(const sheaf_field *field)
{
    return field->type.rank;
}

size_t sheaf_field_extent(const sheaf_field *field, size_t dimension)
{
    return dimension < field->type.rank ? field->type.extents[dimension] : 0;
}

bool sheaf_field_is_text(const sheaf_field *field)
{
    return field->type.is_text;
}

const char *sheaf_field_enum_name(const sheaf_field *field)
{
    return field->type.choices ? field->type.choices->name : NULL;
}

size_t sheaf_field_choice_count(const sheaf_field *field)
{
    return field->type.choices ? field->type.choices->count : 0;
}

const sheaf_choice *sheaf_field_choice(const sheaf_field *field, size_t index)
{
    return index < sheaf_field_choice_count(field) ? &field->type.choices->choices[index] : NULL;
}

bool sheaf_field_is_flags(const sheaf_field *field)
{
    return field->type.choices && field->type.choices->is_flags;
}

const char *sheaf_field_numbers(const sheaf_field *field)
{
    return field->notes.numbers;
}

bool sheaf_field_is_kept_list(const sheaf_field *field)
{
    return field_is_kept_list(field);
}

bool sheaf_field_owns(const sheaf_field *field)
{
    return field->notes.owns;
}

bool sheaf_field_is_positional(const sheaf_field *field)
{
    return field->notes.positional;
}

const char *sheaf_field_title(const sheaf_field *field)
{
    return field->notes.title;
}

const char *sheaf_field_description(const sheaf_field *field)
{
    return field->notes.description;
}

const char *sheaf_field_unit(const sheaf_field *field)
{
    return field->notes.unit;
}

bool sheaf_field_range(const sheaf_field *field, double *min, double *max)
{
    if (min)
        *min = field->notes.min;
    if (max)
        *max = field->notes.max;
    return isfinite(field->notes.min) || isfinite(field->notes.max);
}

bool sheaf_field_is_hidden(const sheaf_field *field)
{
    return field->notes.hidden;
}

bool sheaf_field_is_read_only(const sheaf_field *field)
{
    return field->notes.read_only;
}

unsigned sheaf_field_order(const sheaf_field *field)
{
    return field->notes.order;
}

double sheaf_field_initial(const sheaf_field *field)
{
    return field->notes.initial;
}

const char *sheaf_field_initial_text(const sheaf_field *field)
{
    return field->notes.initial_text;
}
