#include "object/history/layout_change.h"

#include "object/changes/value_coding.h"
#include "object/history/checkpoint.h"

static bool have_the_same_tags(const sheaf_shape *a, const sheaf_shape *b)
{
    for (size_t i = 0; a && i < a->field_count; i++)
        if (!have_the_same_tags(a->fields[i].type.items, b->fields[i].type.items))
            return false;
    return !a || a->has_tag == b->has_tag;
}

bool types_share_records(const field_type *from, const field_type *to)
{
    return types_encode_alike(from, to) && have_the_same_tags(from->items, to->items);
}

/* A step may have such an object in a field that is for that ancestor. */
static bool loses_an_ancestor(const sheaf_shape *from, const sheaf_shape *to)
{
    for (size_t i = 0; i < from->level_count; i++) {
        bool stays = false;
        for (size_t k = 0; k < to->level_count; k++)
            stays |= levels_correspond(&from->levels[i], &to->levels[k]);
        if (!stays)
            return true;
    }
    return false;
}

static bool retypes_a_field(const shape_match *match)
{
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (!pair->to)
            continue;
        const field_type *from = &match->from->fields[i].type, *to = &pair->to->type;
        if (from->base != to->base || from->form != to->form || !from->choices != !to->choices ||
            memcmp(from->extents, to->extents, sizeof to->extents) != 0)
            return true;
        if (pair->items && retypes_a_field(pair->items))
            return true;
    }
    return false;
}

/* A record knows nothing of a choice's names or a reference's class, and only a migration checks values for those. */
static bool field_keeps_records(const sheaf_field *field, const field_match *pair)
{
    const field_type *type = &field->type;
    if (pair->fate == FIELD_DROPPED)
        return true;
    if (!pair->to)
        return field->carried || (!type->items && !type->choices && type->base != SHEAF_TYPE_REF);
    return !field->carried && !pair->has_moved && type_same(type, &pair->to->type) &&
           types_share_records(type, &pair->to->type);
}

layout_change layout_change_for(memory_arena *arena, const view_variant *variant, const sheaf_class *const *classes)
{
    const object_layout *layout = variant->layout;
    size_t level = variant->shape->level_count;
    while (level > 0 && !classes[level - 1])
        level--;
    const sheaf_class *cls = level > 0 ? classes[level - 1] : NULL;
    if (cls == layout->cls && layout->is_placeholder == (level < variant->shape->level_count))
        return LAYOUT_KEEPS_RECORDS;
    if (!cls || loses_an_ancestor(struct_shape(layout->cls), cls->shape))
        return LAYOUT_ENDS_UNDO;
    if (!layout_is_tracked(layout))
        return LAYOUT_KEEPS_RECORDS;
    const shape_match *match = shape_compare_ancestor(arena, variant->shape, level, cls->shape);
    if (!match || match->raises || retypes_a_field(match))
        return LAYOUT_ENDS_UNDO;
    if (layout_always_needs_past(layout))
        return LAYOUT_NEEDS_PAST;
    for (size_t i = 0; i < match->from->field_count; i++)
        if (!field_keeps_records(&match->from->fields[i], &match->fields[i]))
            return LAYOUT_NEEDS_PAST;
    return LAYOUT_KEEPS_RECORDS;
}
