#include "catalog/shape.h"

#include "base/error.h"
#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

shape_level level_named(const char *name, unsigned version)
{
    return (shape_level){{"", "", "", "", false}, name,        "",           version,         .unsaved = "",
                         .dropped = "",           .reads = "", .joined = "", .module_was = ""};
}

const sheaf_field blank_field = {{.form = SHEAF_FORM_SINGLE, .length = 1, .target = {"", "", ""}},
                                 .name = "",
                                 .was = "",
                                 .owner = "",
                                 .behind = "",
                                 .notes = {"", "", "", -INFINITY, INFINITY, .initial_text = "", .numbers = ""}};

sheaf_field field_named(const char *owner, const char *name, field_type type)
{
    sheaf_field field = blank_field;
    field.type = type;
    field.owner = owner;
    field.name = name;
    return field;
}

size_t field_size(const sheaf_field *field)
{
    return field->type.form == SHEAF_FORM_LIST ? sizeof(value_list) : field_item_size(field) * field->type.length;
}

const shape_level *shape_owner(const sheaf_shape *shape, const sheaf_field *field)
{
    for (size_t i = 0; i < shape->level_count; i++)
        if (text_equal(shape->levels[i].name, field->owner))
            return &shape->levels[i];
    return NULL;
}

unsigned shape_field_version(const sheaf_shape *shape, const sheaf_field *field)
{
    const shape_level *owner = field->version ? NULL : shape_owner(shape, field);
    return owner ? owner->version : field->version;
}

bool shape_is_a(const sheaf_shape *shape, class_key target)
{
    for (size_t i = 0; i < shape->level_count; i++)
        if (class_key_equal(level_key(&shape->levels[i]), target))
            return true;
    return target.name[0] == '\0';
}

static size_t owner_level(const sheaf_shape *shape, const sheaf_field *field)
{
    size_t level = 0;
    while (level < shape->level_count && !text_equal(shape->levels[level].name, field->owner))
        level++;
    return level;
}

static int field_order(const void *first, const void *second)
{
    const sheaf_field *a = first, *b = second;
    if (a->sorted_level != b->sorted_level)
        return a->sorted_level - b->sorted_level;
    int owners = a->owner == b->owner ? 0 : strcmp(a->owner, b->owner);
    return owners ? owners : strcmp(a->name, b->name);
}

void shape_sort_fields(const sheaf_shape *shape, sheaf_field *fields, size_t count)
{
    if (count < 2)
        return;
    for (size_t i = 0; i < count; i++) {
        bool has_same_owner = i > 0 && text_equal(fields[i].owner, fields[i - 1].owner);
        fields[i].sorted_level = has_same_owner ? fields[i - 1].sorted_level : (uint16_t)owner_level(shape, &fields[i]);
    }
    qsort(fields, count, sizeof *fields, field_order);
}

sheaf_shape shape_ancestor(const sheaf_shape *shape, size_t level_count)
{
    assert(level_count > 0 && level_count <= shape->level_count);
    sheaf_shape ancestor = *shape;
    if (level_count == shape->level_count)
        return ancestor;
    ancestor.level_count = level_count;
    /* Its fields come first, so halving finds their end. */
    size_t low = 0;
    while (low < ancestor.field_count) {
        size_t middle = low + (ancestor.field_count - low) / 2;
        if (shape_owner(&ancestor, &shape->fields[middle]))
            low = middle + 1;
        else
            ancestor.field_count = middle;
    }
    return ancestor;
}

void shape_place(sheaf_shape *shape, sheaf_field *field)
{
    size_t alignment = field->type.form == SHEAF_FORM_LIST ? _Alignof(value_list) : type_value_alignment(&field->type);
    assert(__builtin_popcountll(alignment) == 1);
    size_t offset = align_up(shape->size, alignment);
    field->offset = (uint32_t)offset;
    shape->size = offset + field_size(field);
    shape->alignment = MAX(shape->alignment, alignment);
}

bool shape_arrange(sheaf_shape *shape, sheaf_field *fields, size_t count, sheaf_error **error)
{
    const char *name = sheaf_shape_name(shape);
    if (shape->level_count > SHAPE_MAX_LEVELS || count > SHAPE_MAX_FIELDS)
        return fail(error, SHEAF_ERROR_LIMIT, "%s has more than %d ancestors or %d fields", name, SHAPE_MAX_LEVELS,
                    SHAPE_MAX_FIELDS);
    shape_sort_fields(shape, fields, count);
    shape->size = 0;
    shape->alignment = 1;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && field_order(&fields[i - 1], &fields[i]) == 0)
            return fail(error, SHEAF_ERROR_DAMAGED, "%s has two fields named %s", name, fields[i].name);
        shape_place(shape, &fields[i]);
        if (fields[i].type.length > SHAPE_MAX_SIZE / sizeof(double) || shape->size > SHAPE_MAX_SIZE)
            return fail(error, SHEAF_ERROR_LIMIT, "an object of %s would take more than 1 GiB", name);
    }
    shape->size = align_up(MAX(shape->size, 1), shape->alignment);
    shape->fields = fields;
    shape->field_count = count;
    return true;
}
