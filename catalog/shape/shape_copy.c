/* Deep copies of shapes and their parts. */
#include "catalog/shape.h"

static void copy_texts(memory_arena *arena, const char **const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *texts[i] = (*texts[i])[0] ? arena_strdup(arena, *texts[i]) : "";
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

/* Gives it copies of all that it points to. */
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

sheaf_field field_copy(memory_arena *arena, const sheaf_field *field)
{
    sheaf_field copy = *field;
    class_key *target = &copy.type.target;
    field_notes *notes = &copy.notes;
    const char **texts[] = {&copy.name,          &copy.was,       &copy.owner,          &copy.behind,
                            &target->vendor,     &target->module, &target->name,        &notes->title,
                            &notes->description, &notes->unit,    &notes->initial_text, &notes->numbers};
    copy_texts(arena, texts, COUNT_OF(texts));
    if (field->type.items)
        copy.type.items = shape_copy(arena, field->type.items);
    if (field->type.choices)
        copy.type.choices = choice_set_copy(arena, field->type.choices);
    if (field->constructed)
        copy.constructed = constructed_values_copy(arena, field->constructed);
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
    sheaf_field *fields = arena_new(arena, shape->field_count, sizeof *fields);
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
    for (size_t i = 0; i < shape->field_count; i++)
        fields[i] = field_copy(arena, &shape->fields[i]);
    copy->levels = levels;
    copy->fields = fields;
    return arena->failed ? NULL : copy;
}
