#include "object/intake/landing.h"

#include "object/values/initial.h"

#include <string.h>

/* The known field, and the copy after the struct. */
enum {
    MOST_PLACES = 2
};

typedef struct landing_builder {
    memory_arena *arena;
    shape_landing *landing;
    sheaf_shape *converted; /* the fields that `conversions` start from */
    sheaf_field *converted_fields;
    field_match *pairs;
} landing_builder;

static bool keeps_its_choices(const sheaf_field *field, const field_match *pair)
{
    return pair->is_same_type || (!field->type.choices && !pair->to->type.choices);
}

static bool have_same_cells(const field_type *a, const field_type *b)
{
    return a->base == b->base && a->form == b->form && a->is_text == b->is_text && a->rank == b->rank &&
           memcmp(a->extents, b->extents, a->rank * sizeof *a->extents) == 0;
}

static bool arrives_as_stored(const sheaf_field *field, const field_match *pair);

/* A decoder leaves the members that were not stored zero. */
static bool structs_arrive_as_stored(const shape_match *members)
{
    for (size_t i = 0; i < members->from->field_count; i++)
        if (!arrives_as_stored(&members->from->fields[i], &members->fields[i]))
            return false;
    return members->to->field_count == members->from->field_count || !shape_has_initial_values(members->to);
}

static bool arrives_as_stored(const sheaf_field *field, const field_match *pair)
{
    if (!pair->to || pair->fate != FIELD_FITS)
        return false;
    if (!have_same_cells(&field->type, &pair->to->type) || !keeps_its_choices(field, pair))
        return false;
    return !pair->items || structs_arrive_as_stored(pair->items);
}

static bool converts_in_bay(const sheaf_field *field, const field_match *pair)
{
    if (pair->fate != FIELD_FITS || !field_is_flat(field) || !field_is_flat(pair->to))
        return false;
    return pair->to->type.base != SHEAF_TYPE_STRING && keeps_its_choices(field, pair);
}

/* The stored field where its counterpart lies. It keeps its names and its type, by which a decoder judges the file. */
static sheaf_field field_at_counterpart(memory_arena *arena, const sheaf_field *field, const field_match *pair)
{
    sheaf_field placed = *field;
    placed.offset = pair->to->offset;
    if (!pair->items)
        return placed;
    const sheaf_shape *stored = field->type.items;
    sheaf_shape *items = arena_copy(arena, stored, 1, sizeof *items);
    sheaf_field *members = arena_new(arena, stored->field_count, sizeof *members);
    if (!items || !members)
        return placed;
    for (size_t i = 0; i < stored->field_count; i++)
        members[i] = field_at_counterpart(arena, &stored->fields[i], &pair->items->fields[i]);
    items->fields = members;
    items->size = pair->to->type.items->size;
    items->alignment = pair->to->type.items->alignment;
    placed.type.items = items;
    return placed;
}

/* `field` is the landing's own copy of a stored field. False if it cannot land. */
static bool land_field(landing_builder *builder, sheaf_field *field, const field_match *const *places, size_t count)
{
    if (count == 1 && arrives_as_stored(field, places[0])) {
        *field = field_at_counterpart(builder->arena, field, places[0]);
        return true;
    }
    shape_place(&builder->landing->shape, field);
    for (size_t i = 0; i < count; i++) {
        if (!converts_in_bay(field, places[i]))
            return false;
        builder->converted_fields[builder->converted->field_count] = *field;
        builder->pairs[builder->converted->field_count++] = *places[i];
    }
    return true;
}

static bool land_fields(landing_builder *builder, sheaf_field *fields, const arrival_plan *plan)
{
    for (size_t i = 0; i < builder->landing->shape.field_count; i++) {
        const field_match *places[MOST_PLACES];
        size_t count = 0;
        if (plan->known && plan->known->fields[i].to)
            places[count++] = &plan->known->fields[i];
        if (plan->copies.fields[i].to)
            places[count++] = &plan->copies.fields[i];
        if (!land_field(builder, &fields[i], places, count))
            return false;
    }
    return true;
}

const shape_landing *landing_new(memory_arena *arena, const sheaf_shape *stored, const arrival_plan *plan,
                                 const object_layout *layout)
{
    if (plan && plan->full_list_count > 0)
        return NULL;
    shape_landing *landing = arena_new(arena, 1, sizeof *landing);
    if (!landing)
        return NULL;
    landing->shape = *stored;
    landing->shape.size = layout->slabs.stride;
    if (!plan)
        return landing;
    size_t count = stored->field_count;
    sheaf_field *fields = arena_copy(arena, stored->fields, count, sizeof *fields);
    landing_builder builder = {arena, landing, arena_new(arena, 1, sizeof(sheaf_shape)),
                               arena_new(arena, MOST_PLACES * count, sizeof(sheaf_field)),
                               arena_new(arena, MOST_PLACES * count, sizeof(field_match))};
    if (arena->failed || !land_fields(&builder, fields, plan))
        return NULL;
    landing->shape.fields = fields;
    landing->shape.size = align_up(landing->shape.size, sizeof(uint64_t));
    builder.converted->fields = builder.converted_fields;
    landing->conversions = (shape_match){.from = builder.converted, .to = layout->shape, .fields = builder.pairs};
    return landing;
}
