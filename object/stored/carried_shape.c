#include "object/stored/carried_shape.h"

#include "object/values/choices.h"

/* `copy` is the caller's own, with all that it points at. */
static void repack(sheaf_shape *copy, bool carries_all)
{
    sheaf_field *fields = (sheaf_field *)copy->fields;
    copy->size = 0;
    copy->alignment = 1;
    copy->has_tag = false;
    for (size_t i = 0; i < copy->field_count; i++) {
        fields[i].carried |= carries_all;
        fields[i].is_duplicate = false;
        fields[i].managed = (managed_member){0};
        if (fields[i].type.items)
            repack((sheaf_shape *)fields[i].type.items, carries_all);
        shape_place(copy, &fields[i]);
    }
    copy->size = align_up(MAX(copy->size, 1), copy->alignment);
}

static sheaf_field repacked_copy(memory_arena *arena, const sheaf_field *field, bool carries_all)
{
    sheaf_field copy = field_copy(arena, field);
    copy.carried |= carries_all;
    copy.is_duplicate = false;
    copy.managed = (managed_member){0};
    if (copy.type.items)
        repack((sheaf_shape *)copy.type.items, carries_all);
    return copy;
}

static const sheaf_shape *repacked_shape(memory_arena *arena, const sheaf_shape *shape, bool carries_all)
{
    sheaf_shape *copy = shape_copy(arena, shape);
    if (copy)
        repack(copy, carries_all);
    return copy;
}

sheaf_field field_carried(memory_arena *arena, const sheaf_field *field)
{
    return repacked_copy(arena, field, true);
}

sheaf_field field_repacked(memory_arena *arena, const sheaf_field *field)
{
    return repacked_copy(arena, field, false);
}

const sheaf_shape *shape_all_carried(memory_arena *arena, const sheaf_shape *shape)
{
    return repacked_shape(arena, shape, true);
}

void field_mark_duplicate(sheaf_field *copy, bool carried_too)
{
    if (copy->carried && !carried_too)
        return;
    copy->is_duplicate = true;
    for (size_t i = 0; copy->type.items && i < copy->type.items->field_count; i++)
        field_mark_duplicate((sheaf_field *)&copy->type.items->fields[i], carried_too);
}

/* A struct like `model` that has its fields so far, and room for `more`. */
static sheaf_shape *start_struct(memory_arena *arena, const sheaf_shape *model, size_t more, sheaf_field **fields)
{
    sheaf_shape *shape = arena_copy(arena, model, 1, sizeof *model);
    *fields = arena_new(arena, model->field_count + more, sizeof **fields);
    if (!shape || !*fields)
        return NULL;
    for (size_t i = 0; i < model->field_count; i++)
        (*fields)[i] = model->fields[i];
    shape->fields = *fields;
    return shape;
}

static const sheaf_shape *finish_struct(sheaf_shape *shape)
{
    sheaf_field *fields = (sheaf_field *)shape->fields;
    for (size_t i = 0; i < shape->field_count; i++)
        fields[i].owner = sheaf_shape_name(shape);
    shape_sort_fields(shape, fields, shape->field_count);
    return shape;
}

static void widen_extents(field_type *type, const field_type *stored)
{
    uint32_t extents[TYPE_MAX_RANK];
    for (uint32_t i = 0; i < stored->rank; i++)
        extents[i] = type->rank == stored->rank ? MAX(type->extents[i], stored->extents[i]) : stored->extents[i];
    field_type widened = *type;
    if (type_set_extents(&widened, extents, stored->rank))
        *type = widened;
    type->is_text = stored->is_text && type->base == SHEAF_TYPE_INT8 && !type->choices;
}

static field_type wider_type(const field_type *stored, const field_type *known)
{
    if (type_is_one_string(stored) && known->is_text)
        return *stored;
    field_type type = *known;
    bool are_numbers = base_is_number(stored->base) && base_is_number(known->base);
    if (are_numbers && !stored->choices && !known->choices && base_always_fits(known->base, stored->base))
        type.base = stored->base;
    type.weak = stored->weak && known->weak;
    if (known->form != SHEAF_FORM_FIXED)
        return type;
    if (stored->form == SHEAF_FORM_FIXED) {
        widen_extents(&type, stored);
        return type;
    }
    field_type list = type_single(type.base);
    list.form = SHEAF_FORM_LIST;
    list.weak = type.weak;
    list.target = type.target;
    list.items = type.items;
    list.choices = type.choices;
    return list;
}

static sheaf_field merge_field(memory_arena *arena, const sheaf_field *stored, const field_match *pair,
                               merge_rule rule);

static const sheaf_shape *merge_struct(memory_arena *arena, const shape_match *match, merge_rule rule)
{
    sheaf_field *fields;
    sheaf_shape *shape = start_struct(arena, match->to, match->from->field_count, &fields);
    shape_level *level = arena_new(arena, 1, sizeof *level);
    if (!shape || !level)
        return NULL;
    *level = level_named(sheaf_shape_name(rule.keeps_terms ? match->from : match->to), 1);
    shape->levels = level;
    for (size_t i = 0; i < match->from->field_count; i++) {
        const field_match *pair = &match->fields[i];
        if (pair->to)
            fields[pair->to - match->to->fields] = merge_field(arena, &match->from->fields[i], pair, rule);
        else if (pair->fate == FIELD_CARRIED || rule.keeps_dropped)
            fields[shape->field_count++] = field_carried(arena, &match->from->fields[i]);
    }
    return finish_struct(shape);
}

/* It borrows from both fields. */
static sheaf_field merge_field(memory_arena *arena, const sheaf_field *stored, const field_match *pair, merge_rule rule)
{
    const sheaf_field *known = pair->to;
    if (pair->fate == FIELD_INCOMPATIBLE)
        return *known;
    sheaf_field merged = rule.keeps_terms ? *stored : *known;
    merged.carried = false;
    merged.unset = false;
    if (rule.keeps_terms)
        merged.type = wider_type(&stored->type, &known->type);
    if (pair->items)
        merged.type.items = merge_struct(arena, pair->items, rule);
    /* These notes speak of the values as one type has them. */
    if (rule.keeps_terms && !pair->items && !type_same(&merged.type, &stored->type)) {
        merged.notes.initial = known->notes.initial;
        merged.notes.initial_text = merged.type.is_text == known->type.is_text ? known->notes.initial_text : "";
        merged.notes.numbers = known->notes.numbers;
        merged.notes.owns &= !merged.type.weak;
    }
    return merged;
}

sheaf_field field_merged(memory_arena *arena, const sheaf_field *stored, const field_match *pair, merge_rule rule)
{
    sheaf_field merged = merge_field(arena, stored, pair, rule);
    return arena->failed ? *pair->to : field_repacked(arena, &merged);
}

/* Gives `own` the names that only `other` has, with numbers that are free. False if its type has too few. */
static bool unite_choices(memory_arena *arena, field_type *own, const choice_set *other)
{
    choice_set *both = arena_copy(arena, own->choices, 1, sizeof *both);
    sheaf_choice *choices = arena_new(arena, own->choices->count + other->count, sizeof *choices);
    if (!both || !choices || both->is_flags != other->is_flags)
        return false;
    for (size_t i = 0; i < both->count; i++)
        choices[i] = both->choices[i];
    both->choices = choices;
    for (size_t i = 0; i < other->count; i++) {
        sheaf_choice choice = other->choices[i];
        if (choice_counterpart(own->choices, &choice))
            continue;
        if (!choice_find_spare(both, own, &(used_numbers){0}, &choice.value))
            return false;
        choices[both->count++] = choice;
    }
    own->choices = both;
    return true;
}

/* Makes `own` hold the values of either. */
static bool widen_member(memory_arena *arena, sheaf_field *own, const sheaf_field *member)
{
    if (fate_between(own, member, NULL) == FIELD_FITS) {
        *own = *member;
        return true;
    }
    if (!own->type.choices || !member->type.choices || !unite_choices(arena, &own->type, member->type.choices))
        return false;
    return fate_between(member, own, NULL) == FIELD_FITS;
}

/* It borrows from both. With no `clash`, a member that both have is left as `base` has it. */
static const sheaf_shape *add_carried(memory_arena *arena, const sheaf_shape *base, const sheaf_shape *other,
                                      const char **clash)
{
    const shape_match *match = shape_compare(arena, other, base);
    sheaf_field *fields;
    sheaf_shape *shape = start_struct(arena, base, other->field_count, &fields);
    if (!match || !shape)
        return NULL;
    for (size_t i = 0; i < other->field_count; i++) {
        const sheaf_field *member = &other->fields[i];
        const field_match *pair = &match->fields[i];
        if (!pair->to) {
            if (member->carried)
                fields[shape->field_count++] = *member;
            continue;
        }
        sheaf_field *own = &fields[pair->to - base->fields];
        if (pair->items && pair->fate != FIELD_INCOMPATIBLE) {
            own->type.items = add_carried(arena, own->type.items, member->type.items, clash);
            if (!own->type.items)
                return NULL;
        } else if (clash && member->carried && pair->fate != FIELD_FITS) {
            if (pair->items || !widen_member(arena, own, member)) {
                *clash = member->name;
                return NULL;
            }
        }
    }
    return finish_struct(shape);
}

sheaf_field field_with_carried_members(memory_arena *arena, const sheaf_field *known, const sheaf_field *merged)
{
    sheaf_field field = *known;
    const sheaf_shape *items = add_carried(arena, known->type.items, merged->type.items, NULL);
    if (items)
        field.type.items = items;
    return field_copy(arena, &field);
}

const sheaf_shape *struct_union(memory_arena *arena, const sheaf_shape *base, const sheaf_shape *other,
                                const char **clash)
{
    const sheaf_shape *both = add_carried(arena, base, other, clash);
    return both && !arena->failed ? repacked_shape(arena, both, false) : NULL;
}

const sheaf_shape *struct_without_carried(memory_arena *arena, const sheaf_shape *shape)
{
    sheaf_field *fields;
    sheaf_shape *fewer = start_struct(arena, shape, 0, &fields);
    if (!fewer)
        return NULL;
    fewer->field_count = 0;
    for (size_t i = 0; i < shape->field_count; i++)
        if (!shape->fields[i].carried)
            fields[fewer->field_count++] = shape->fields[i];
    return repacked_shape(arena, fewer, false);
}
