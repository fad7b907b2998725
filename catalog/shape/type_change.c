/* Which changes of a field's type its values survive. */
#include "catalog/match.h"

static field_fate worse(field_fate a, field_fate b)
{
    if (a == FIELD_INCOMPATIBLE || b == FIELD_INCOMPATIBLE)
        return FIELD_INCOMPATIBLE;
    return a == FIELD_NARROWED ? a : b;
}

/* Arrays of one rank convert cell by cell. Otherwise only a flat one fills a matrix, or takes one, of its own size. */
static field_fate fate_of_extents(const field_type *from, const field_type *to)
{
    if (from->rank != to->rank)
        return from->length == to->length && (from->rank == 1 || to->rank == 1) ? FIELD_FITS : FIELD_INCOMPATIBLE;
    for (uint32_t i = 0; i < from->rank; i++)
        if (from->extents[i] > to->extents[i])
            return FIELD_NARROWED;
    return FIELD_FITS;
}

static field_fate fate_of_form(const field_type *from, const field_type *to)
{
    if ((from->form == SHEAF_FORM_SINGLE) != (to->form == SHEAF_FORM_SINGLE))
        return FIELD_INCOMPATIBLE;
    if (to->form != SHEAF_FORM_FIXED)
        return FIELD_FITS;
    return from->form == SHEAF_FORM_LIST ? FIELD_NARROWED : fate_of_extents(from, to);
}

static field_fate fate_of_choices(const field_type *from, const field_type *to)
{
    if (from->choices->is_flags != to->choices->is_flags)
        return FIELD_INCOMPATIBLE;
    for (size_t i = 0; i < from->choices->count; i++)
        if (!choice_counterpart(to->choices, &from->choices->choices[i]))
            return FIELD_NARROWED;
    return FIELD_FITS;
}

/* Between a number and a choice, only the choice's `numbers` say what means what. */
static field_fate fate_of_number_and_choice(const sheaf_field *number, const sheaf_field *choice)
{
    bool is_whole = base_is_number(number->type.base) && !base_is_real(number->type.base);
    return is_whole && choice->notes.numbers[0] ? FIELD_NARROWED : FIELD_INCOMPATIBLE;
}

static field_fate fate_of_value(const sheaf_field *from, const sheaf_field *to, const shape_match *items)
{
    if (items && items->obstacle.kind)
        return FIELD_INCOMPATIBLE;
    if (items)
        return items->narrows ? FIELD_NARROWED : FIELD_FITS;
    if (from->type.choices && to->type.choices)
        return fate_of_choices(&from->type, &to->type);
    if (from->type.choices)
        return fate_of_number_and_choice(to, from);
    if (to->type.choices)
        return fate_of_number_and_choice(from, to);
    if (base_is_number(from->type.base) && base_is_number(to->type.base))
        return base_always_fits(from->type.base, to->type.base) ? FIELD_FITS : FIELD_NARROWED;
    return from->type.base == to->type.base ? FIELD_FITS : FIELD_INCOMPATIBLE;
}

field_fate fate_between(const sheaf_field *from, const sheaf_field *to, const shape_match *items)
{
    if (type_may_be_text(&from->type) && type_is_one_string(&to->type))
        return from->type.is_text ? FIELD_FITS : FIELD_NARROWED;
    if (type_is_one_string(&from->type) && to->type.is_text)
        return FIELD_NARROWED;
    return worse(fate_of_form(&from->type, &to->type), fate_of_value(from, to, items));
}
