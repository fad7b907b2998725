#include "object/changes/field_terms.h"

#include "base/text.h"
#include "object/changes/value_coding.h"

bool shapes_have_one_ancestry(const sheaf_shape *a, const sheaf_shape *b)
{
    if (a->level_count != b->level_count)
        return false;
    for (size_t i = 0; i < a->level_count; i++)
        if (a->levels[i].version != b->levels[i].version ||
            !class_key_equal(level_key(&a->levels[i]), level_key(&b->levels[i])))
            return false;
    return true;
}

const sheaf_field *field_named_alike(const sheaf_shape *shape, const sheaf_field *field, size_t likely)
{
    for (size_t i = 0; i < shape->field_count; i++) {
        const sheaf_field *other = &shape->fields[(likely + i) % shape->field_count];
        if (text_equal(field->name, other->name) && text_equal(field->owner, other->owner))
            return other;
    }
    return NULL;
}

const sheaf_field *field_in_the_same_terms(const sheaf_shape *from, const sheaf_field *field, const sheaf_shape *to)
{
    const sheaf_field *other = field_named_alike(to, field, (size_t)(field - from->fields));
    if (!other || field->unset != other->unset || !text_equal(field->behind, other->behind))
        return NULL;
    if (shape_field_version(from, field) != shape_field_version(to, other))
        return NULL;
    return types_encode_alike(&field->type, &other->type) ? other : NULL;
}

bool shapes_encode_alike(const sheaf_shape *from, const sheaf_shape *to)
{
    if (!shapes_have_one_ancestry(from, to) || from->field_count != to->field_count)
        return false;
    for (size_t i = 0; i < from->field_count; i++)
        if (field_in_the_same_terms(from, &from->fields[i], to) != &to->fields[i])
            return false;
    return true;
}
