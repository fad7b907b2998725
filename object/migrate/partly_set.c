#include "object/migrate/partly_set.h"

#include "object/stored/baseline.h"

/* Whether another stored field has the name; with `only_set`, one that has a value. */
static bool has_rival(const sheaf_shape *stored, const sheaf_field *field, bool only_set)
{
    for (const sheaf_field *other = stored->fields; other < stored->fields + stored->field_count; other++)
        if (other != field && fields_correspond(other, field) && !(only_set && other->unset))
            return true;
    return false;
}

static const sheaf_field *first_difference(const shape_match *a, const shape_match *b)
{
    for (size_t i = 0; i < a->from->field_count; i++)
        if (a->fields[i].to != b->fields[i].to)
            return &a->from->fields[i];
    return b->obstacle.field;
}

const shape_match *match_partly_set(memory_arena *arena, const view_variant *variant, const shape_match *match,
                                    const sheaf_field **undecided)
{
    const sheaf_shape *stored = match->from;
    sheaf_shape *unset = shape_copy(arena, stored);
    if (!unset)
        return NULL;
    for (size_t i = 0; i < stored->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (!variant_is_partly_set(variant, &stored->fields[i]) || pair->fate == FIELD_DROPPED)
            continue;
        if (pair->to && !pair->has_moved)
            ((sheaf_field *)unset->fields)[i].unset = true;
        else if (has_rival(stored, &stored->fields[i], pair->has_moved))
            *undecided = &stored->fields[i];
    }
    const shape_match *other = shape_compare_ancestor(arena, unset, match->served, match->to);
    if (other && !*undecided)
        *undecided = first_difference(match, other);
    return other;
}

const sheaf_field *partly_set_with_rival(const view_variant *variant)
{
    const sheaf_shape *stored = variant->shape;
    for (const sheaf_field *field = stored->fields; field < stored->fields + stored->field_count; field++)
        if (variant_is_partly_set(variant, field) && has_rival(stored, field, false))
            return field;
    return NULL;
}

void partly_set_note_edits(const view_variant *variant, const shape_match *match, const void *stored_values,
                           void *object)
{
    const translation *translated = layout_of(object)->translation;
    for (size_t i = 0; translated && i < match->from->field_count; i++) {
        const sheaf_field *field = &match->from->fields[i], *known = match->fields[i].to;
        if (known && variant_is_partly_set(variant, field) && variant_has_set(variant, field, stored_values))
            field_note_edit(translated_at(translated, known->offset), object);
    }
}
