/* Deep copies of shapes and their parts. */
#include "catalog/shape.h"

static const char *copy_text(memory_arena *arena, const char *text)
{
    return text[0] ? arena_strdup(arena, text) : "";
}

static void copy_texts(memory_arena *arena, const char **const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *texts[i] = copy_text(arena, *texts[i]);
}

choice_set *choice_set_copy(memory_arena *arena, const choice_set *set)
{
    choice_set *copy = arena_copy(arena, set, 1, sizeof *set);
    sheaf_choice *choices = arena_copy(arena, set->choices, set->count, sizeof *choices);
    if (!copy || !choices)
        return NULL;
    for (sheaf_choice *choice = choices; choice < choices + set->count; choice++) {
        const char **texts[] = {&choice->name, &choice->was, &choice->title};
        copy_texts(arena, texts, COUNT_OF(texts));
    }
    copy->name = arena_strdup(arena, set->name);
    copy->choices = choices;
    if (set->index)
        copy->index = arena_copy(arena, set->index, 2 * set->indexed_count, sizeof *set->index);
    return copy;
}

/* Gives a field copies of all that it points to. */
static void copy_constructed(memory_arena *arena, constructed_values *given)
{
    bool are_structs = given->base == SHEAF_TYPE_STRUCT;
    size_t count = are_structs ? given->count * given->member_count : given->count;
    void *values = arena_copy(arena, given->values, count, are_structs ? sizeof *given : base_size(given->base));
    given->name = arena_strdup(arena, given->name);
    given->values = values;
    const char **strings = values;
    for (size_t i = 0; values && i < count; i++) {
        if (are_structs)
            copy_constructed(arena, (constructed_values *)values + i);
        else if (given->base == SHEAF_TYPE_STRING && strings[i])
            strings[i] = arena_strdup(arena, strings[i]);
    }
}

constructed_values *constructed_values_copy(memory_arena *arena, const constructed_values *given)
{
    constructed_values *copy = arena_copy(arena, given, 1, sizeof *given);
    if (copy)
        copy_constructed(arena, copy);
    return arena->failed ? NULL : copy;
}

/* Gives a field copies of all that it points to, but for its owner. */
static void copy_parts(memory_arena *arena, sheaf_field *field)
{
    class_key *target = &field->type.target;
    field_notes *notes = &field->notes;
    field->name = copy_text(arena, field->name);
    field->was = copy_text(arena, field->was);
    field->behind = copy_text(arena, field->behind);
    target->vendor = copy_text(arena, target->vendor);
    target->module = copy_text(arena, target->module);
    target->name = copy_text(arena, target->name);
    notes->title = copy_text(arena, notes->title);
    notes->description = copy_text(arena, notes->description);
    notes->unit = copy_text(arena, notes->unit);
    notes->initial_text = copy_text(arena, notes->initial_text);
    notes->numbers = copy_text(arena, notes->numbers);
    if (field->type.items)
        field->type.items = shape_copy(arena, field->type.items);
    if (field->type.choices)
        field->type.choices = choice_set_copy(arena, field->type.choices);
    if (field->constructed)
        field->constructed = constructed_values_copy(arena, field->constructed);
}

sheaf_field field_copy(memory_arena *arena, const sheaf_field *field)
{
    sheaf_field copy = *field;
    copy.owner = copy_text(arena, field->owner);
    copy_parts(arena, &copy);
    return copy;
}

static const recorded_import *copy_imports(memory_arena *arena, const shape_level *level)
{
    recorded_import *copies = arena_copy(arena, level->imports, level->import_count, sizeof *copies);
    for (size_t i = 0; copies && i < level->import_count; i++) {
        sheaf_provider *from = &copies[i].exporter;
        const char **texts[] = {&from->vendor, &from->name, &from->version, &from->url, &copies[i].tables};
        copy_texts(arena, texts, COUNT_OF(texts));
    }
    return copies;
}

sheaf_shape *shape_copy(memory_arena *arena, const sheaf_shape *shape)
{
    sheaf_shape *copy = arena_copy(arena, shape, 1, sizeof *shape);
    shape_level *levels = arena_copy(arena, shape->levels, shape->level_count, sizeof *levels);
    sheaf_field *fields = arena_copy(arena, shape->fields, shape->field_count, sizeof *fields);
    if (!copy || !levels || !fields)
        return NULL;
    for (shape_level *level = levels; level < levels + shape->level_count; level++) {
        sheaf_provider *from = &level->provider;
        const char **texts[] = {&level->name,  &level->was,    &level->unsaved,    &level->dropped,
                                &level->reads, &level->joined, &level->module_was, &from->vendor,
                                &from->name,   &from->version, &from->url};
        copy_texts(arena, texts, COUNT_OF(texts));
        if (level->import_count > 0)
            level->imports = copy_imports(arena, level);
    }
    for (size_t i = 0; i < shape->field_count; i++) {
        bool has_same_owner = i > 0 && shape->fields[i].owner == shape->fields[i - 1].owner;
        fields[i].owner = has_same_owner ? fields[i - 1].owner : copy_text(arena, fields[i].owner);
        copy_parts(arena, &fields[i]);
    }
    copy->levels = levels;
    copy->fields = fields;
    return arena->failed ? NULL : copy;
}
