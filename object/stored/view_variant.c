#include "object/stored/view_variant.h"

#include "base/error.h"
#include "base/text.h"
#include "object/document/doc.h"
#include "object/stored/baseline.h"
#include "object/stored/carried_list.h"
#include "object/stored/carried_shape.h"
#include "object/stored/full_list.h"

typedef struct view_part {
    enum {
        PART_COPY,    /* of the bytes of `from` */
        PART_OVERLAY, /* the class's values over the full list's */
        PART_KEPT     /* the list as it was stored; it follows its PART_OVERLAY */
    } kind;
    size_t index; /* of the translated field */
    const sheaf_field *from;
    sheaf_field field;
    field_match from_known, from_full;
} view_part;

size_t translated_count(const object_layout *layout)
{
    return layout->translation ? layout->translation->field_count : layout->field_count;
}

translated_field translated_field_of(const object_layout *layout, size_t index)
{
    if (layout->translation)
        return layout->translation->fields[index];
    return (translated_field){.known = &layout->fields[index], .edited = &layout->fields[index]};
}

/* ---- The shape ---- */

typedef struct variant_builder {
    view_variant *variant;
    memory_arena *arena;
    view_part *parts;
    sheaf_shape shape;
    const char *clash; /* the name of a member, once one has */
} variant_builder;

/* The structs of `saved`, with the carried members of all those full items, at any depth. NULL on failure. */
static const sheaf_shape *with_item_types(variant_builder *builder, const sheaf_shape *known, const sheaf_shape *saved,
                                          const item_type_set *item_types)
{
    memory_arena *arena = builder->arena;
    for (const item_type_set *types = item_types; types; types = types->rest)
        if (saved && known->has_tag && full_item_type_suits(types->first, known))
            saved = struct_union(arena, saved, types->first->layout->shape, &builder->clash);
    sheaf_shape *copy = saved ? shape_copy(arena, saved) : NULL;
    const shape_match *match = copy ? shape_compare(arena, known, copy) : NULL;
    if (!match)
        return NULL;
    for (size_t i = 0; i < known->field_count; i++) {
        sheaf_field *member = (sheaf_field *)match->fields[i].to;
        if (!member || !member->type.items || !field_has_tags(&known->fields[i]))
            continue;
        member->type.items = with_item_types(builder, known->fields[i].type.items, member->type.items, item_types);
        if (!member->type.items)
            return NULL;
    }
    return copy;
}

static view_part *add_part(variant_builder *builder, view_part part)
{
    shape_place(&builder->shape, &part.field);
    builder->parts[builder->shape.field_count] = part;
    return &builder->parts[builder->shape.field_count++];
}

static bool add_overlay(variant_builder *builder, view_part wanted, const translated_field *field)
{
    view_part *part = add_part(builder, wanted);
    if (!pair_with_full(builder->arena, field->known, &part->field, &part->from_known))
        return false;
    return !field->full.to || pair_two_fields(builder->arena, field->full.to, &part->field, &part->from_full);
}

static bool has_field_named(const sheaf_shape *shape, const char *name)
{
    for (size_t i = 0; i < shape->field_count; i++)
        if (text_equal(shape->fields[i].name, name))
            return true;
    return false;
}

static sheaf_field kept_list_for(const variant_builder *builder, sheaf_field list)
{
    sheaf_field kept = list;
    unsigned number = 1;
    do
        kept.name = arena_printf(builder->arena, "%s" KEPT_LIST_MARK "%u", list.name, number++);
    while (!builder->arena->failed && has_field_named(builder->variant->layout->shape, kept.name));
    kept.was = kept.behind = "";
    kept.carried = true;
    kept.notes.hidden = true;
    return kept;
}

static bool add_edited(variant_builder *builder, size_t index, const translated_field *field, field_view view)
{
    sheaf_field saved = *field->edited;
    if (!view.item_types && type_same(&saved.type, &field->known->type)) {
        add_part(builder, (view_part){PART_COPY, index, field->known, .field = saved});
        return true;
    }
    if (view.item_types) {
        saved.type.items = with_item_types(builder, field->known->type.items, saved.type.items, view.item_types);
        if (!saved.type.items)
            return false;
    }
    saved = field_repacked(builder->arena, &saved);
    if (builder->arena->failed)
        return false;
    view_part part = {PART_OVERLAY, index, .field = saved};
    if (view.bits & VIEW_STRIPPED) {
        part.field.type.items = struct_without_carried(builder->arena, saved.type.items);
        if (!part.field.type.items)
            return false;
    }
    if (!add_overlay(builder, part, field))
        return false;
    return !(view.bits & VIEW_KEEPS) ||
           add_overlay(builder, (view_part){PART_KEPT, index, .field = kept_list_for(builder, saved)}, field);
}

static bool replace_level(variant_builder *builder, const shape_level *level)
{
    sheaf_shape *shape = &builder->shape;
    shape_level *levels = arena_copy(builder->arena, shape->levels, shape->level_count, sizeof *levels);
    if (!levels)
        return false;
    for (size_t i = 0; i < shape->level_count; i++)
        if (text_equal(levels[i].name, level->name))
            levels[i] = *level;
    shape->levels = levels;
    return true;
}

static bool add_parts(variant_builder *builder)
{
    const view_variant *variant = builder->variant;
    for (size_t i = 0; i < translated_count(variant->layout); i++) {
        translated_field field = translated_field_of(variant->layout, i);
        bool is_edited = variant->views[i].bits & VIEW_EDITED;
        builder->variant->has_partly_set |= variant->views[i].bits & VIEW_PARTLY_SET;
        if (is_edited && field.level_once_set && !replace_level(builder, field.level_once_set))
            return false;
        if (field.known && is_edited) {
            if (!add_edited(builder, i, &field, variant->views[i]))
                return false;
        } else if (field.unedited && (field.known || is_edited || !field_is_kept_list(field.unedited))) {
            add_part(builder, (view_part){PART_COPY, i, field.unedited, .field = *field.unedited});
        }
    }
    return true;
}

/* `copy` is the caller's own. */
static void add_spare_choices(const sheaf_doc *doc, sheaf_shape *copy, memory_arena *arena)
{
    for (sheaf_field *field = (sheaf_field *)copy->fields; field < copy->fields + copy->field_count; field++) {
        if (field->type.items)
            add_spare_choices(doc, (sheaf_shape *)field->type.items, arena);
        else if (field->type.choices && !field->carried)
            field->type.choices = choice_set_copy(arena, choices_in_doc(doc, field->type.choices));
    }
}

static const sheaf_shape *with_spare_choices(const sheaf_doc *doc, const sheaf_shape *shape, memory_arena *arena)
{
    if (doc->spare_choices.sets.count == 0)
        return shape;
    sheaf_shape *copy = shape_copy(arena, shape);
    if (copy)
        add_spare_choices(doc, copy, arena);
    return arena->failed ? NULL : copy;
}

static const sheaf_shape *build_shape(variant_builder *builder)
{
    memory_arena *arena = builder->arena;
    builder->variant->parts = builder->parts =
        arena_new(arena, 2 * translated_count(builder->variant->layout), sizeof *builder->parts);
    if (!builder->parts || !add_parts(builder))
        return NULL;
    sheaf_shape *shape = arena_copy(arena, &builder->shape, 1, sizeof *shape);
    sheaf_field *fields = arena_new(arena, builder->shape.field_count, sizeof *fields);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < shape->field_count; i++)
        fields[i] = builder->parts[i].field;
    shape_sort_fields(shape, fields, shape->field_count);
    shape->fields = fields;
    return shape;
}

bool variant_build(view_variant *variant, memory_arena *arena, sheaf_error **error)
{
    const sheaf_shape *shape = variant->layout->shape;
    variant_builder builder = {variant, arena,
                               .shape = {.levels = shape->levels, .level_count = shape->level_count, .alignment = 1}};
    const sheaf_shape *built = variant->views ? build_shape(&builder) : shape;
    variant->shape = built ? with_spare_choices(variant->layout->doc, built, arena) : NULL;
    if (variant->shape)
        return true;
    if (arena->failed)
        return fail_memory(error);
    return fail(error, SHEAF_ERROR_TYPE,
                "a list of a %s holds items from documents that disagree on the type of their member %s; take one kind "
                "out of it",
                sheaf_shape_name(shape), builder.clash ? builder.clash : "");
}

/* ---- The values ---- */

static bool copy_full_list(const list_overlay *overlay, const view_part *part, const translated_field *field,
                           const void *slot, void *values)
{
    const sheaf_field *full = field->full.to;
    return !full || convert_values(overlay->store, full, field_values(full, slot), &part->from_full, values);
}

/* `overlay->has_lost` passes from a list to its kept one. */
static bool fill_list(list_overlay *overlay, const view_variant *variant, const view_part *part, const void *slot,
                      void *values)
{
    translated_field field = translated_field_of(variant->layout, part->index);
    bool is_placed = has_placed_items(&field);
    bool is_lost =
        is_placed && ((variant->views[part->index].bits & VIEW_STRIPPED) || !full_list_is_certain(&field, slot));
    if (part->kind == PART_OVERLAY)
        overlay->has_lost = is_lost;
    else if (!overlay->has_lost)
        return true;
    if (is_lost && part->kind == PART_KEPT)
        return copy_full_list(overlay, part, &field, slot, values);
    if (!is_lost && !copy_full_list(overlay, part, &field, slot, values))
        return false;
    overlay->mode = part->kind == PART_KEPT ? OVERLAY_TO_KEEP : OVERLAY_TO_SAVE;
    overlay->is_out_of_step = is_placed && (*full_list_step(&field, slot) & STEP_LOST);
    return overlay_member(overlay, field.known, &part->from_known, slot, values);
}

static const view_part *part_of(const view_variant *variant, const sheaf_field *field)
{
    const view_part *part = variant->parts;
    while (part->field.offset != field->offset)
        part++;
    return part;
}

bool variant_is_partly_set(const view_variant *variant, const sheaf_field *field)
{
    const view_part *part = variant->has_partly_set ? part_of(variant, field) : NULL;
    return part && part->kind != PART_KEPT && (variant->views[part->index].bits & VIEW_PARTLY_SET);
}

/* The values are followed by a byte for each translated field. */
bool variant_has_set(const view_variant *variant, const sheaf_field *field, const void *values)
{
    return ((const char *)values)[variant->shape->size + part_of(variant, field)->index];
}

const void *variant_fill(const view_variant *variant, const void *slot, memory_arena *arena, hash_map *matches,
                         field_view *needed)
{
    size_t flag_count = variant->has_partly_set ? translated_count(variant->layout) : 0;
    char *values = arena_new(arena, variant->shape->size + flag_count, 1);
    if (!values)
        return NULL;
    for (size_t i = 0; i < flag_count; i++)
        if (variant->views[i].bits & VIEW_PARTLY_SET)
            values[variant->shape->size + i] = (char)field_is_edited(&variant->layout->translation->fields[i], slot);
    list_overlay overlay = {{variant->layout->doc, arena}, .matches = matches};
    for (const view_part *part = variant->parts; part < variant->parts + variant->shape->field_count; part++) {
        if (part->kind == PART_COPY) {
            memcpy(values + part->field.offset, (const char *)slot + part->from->offset, field_size(part->from));
            continue;
        }
        if (!fill_list(&overlay, variant, part, slot, values))
            return NULL;
        if (overlay.has_lost)
            needed[part->index].bits |= VIEW_KEEPS;
    }
    return values;
}
