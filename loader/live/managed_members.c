#include "loader/live/managed_members.h"

#include "base/error.h"
#include "loader/live/loaded_module.h"

static const sheaf_accessors_record *accessors_of(const sheaf_module *module, const sheaf_field *field)
{
    for (const member_accessors *each = module->accessors; each; each = each->next)
        if (each->key == field->managed.key)
            return &each->record;
    return NULL;
}

static bool accessors_suit(const sheaf_accessors_record *accessors, const field_type *type)
{
    if (!accessors || (type->form == SHEAF_FORM_LIST && (!accessors->items || !accessors->resize)))
        return false;
    if (type->base == SHEAF_TYPE_STRING && (accessors->text || type->form == SHEAF_FORM_SINGLE))
        return accessors->text && accessors->assign;
    return accessors->value_size == type_value_size(type);
}

static bool check_each(const sheaf_module *module, const sheaf_class_info *const *all, size_t count,
                       sheaf_error **error)
{
    for (size_t i = 0; i < count; i++) {
        const sheaf_shape *own = all[i]->own;
        for (const sheaf_field *field = own->fields; field < own->fields + own->field_count; field++)
            if (field->managed.key && !accessors_suit(accessors_of(module, field), &field->type))
                return fail(error, SHEAF_ERROR_UNRESOLVED, "%s.%s is managed, and has no accessors that suit it",
                            field->owner, field->name);
    }
    return true;
}

bool module_check_accessors(const sheaf_module *module, sheaf_error **error)
{
    const sheaf_module_info *info = module->info;
    if (info->origin == SHEAF_ORIGIN_HOST && !module->accessors)
        return true;
    return check_each(module, info->classes, info->class_count, error) &&
           check_each(module, info->structs, info->struct_count, error);
}

/* ---- What constructors give ---- */

static bool is_zero(const char *bytes, size_t size)
{
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* NULL where that is nothing but zeros, or the field declares its own. */
static const constructed_values *read_member(memory_arena *arena, const sheaf_field *field, char *member)
{
    const sheaf_accessors_record *accessors = field->managed.accessors;
    bool is_list = field->type.form == SHEAF_FORM_LIST;
    if (field->type.items || field->type.base == SHEAF_TYPE_REF || (is_list && !accessors))
        return NULL;
    if (field->notes.has_initial || field->notes.initial_text[0])
        return NULL;
    constructed_values found = {field->type.base, field->type.length, member};
    if (is_list)
        found.values = accessors->items(member, &found.count);
    if (found.count > 0 && found.base == SHEAF_TYPE_STRING && accessors && accessors->text) {
        const char **texts = arena_new(arena, found.count, sizeof *texts);
        if (!texts)
            return NULL;
        for (size_t i = 0, length; i < found.count; i++)
            texts[i] = accessors->text((const char *)found.values + i * accessors->value_size, &length);
        found.values = texts;
    }
    if (is_list ? found.count == 0 : is_zero(found.values, found.count * base_size(found.base)))
        return NULL;
    return constructed_values_copy(arena, &found);
}

typedef struct sample_item {
    const sheaf_struct_record *record;
    const sheaf_shape *shape;
    memory_arena *arena;
    char *memory;
} sample_item;

static bool read_sample(void *context)
{
    const sample_item *sample = context;
    sample->record->construct(sample->memory);
    for (size_t i = 0; i < sample->shape->field_count; i++) {
        sheaf_field *field = (sheaf_field *)&sample->shape->fields[i];
        field->constructed = read_member(sample->arena, field, sample->memory + field->offset);
    }
    if (sample->record->destruct)
        sample->record->destruct(sample->memory);
    return true;
}

static bool learn_constructed_values(memory_arena *arena, const sheaf_module *module, const sheaf_shape *items)
{
    const sheaf_struct_record *record =
        &module->structs[description_struct(module->info, sheaf_shape_name(items))->index];
    if (!record->construct)
        return true;
    char *memory = memory_new(&arena->allocator, 1, items->size + items->alignment);
    if (!memory)
        return false;
    sample_item sample = {record, items, arena, (char *)align_up((uintptr_t)memory, items->alignment)};
    bool ok = record->guard ? record->guard(read_sample, &sample, NULL) : read_sample(&sample);
    memory_free(&arena->allocator, memory);
    return ok;
}

/* ---- A class ---- */

/* Outside any list, a struct has what the class's own constructor gives it. */
static bool bind_field(memory_arena *arena, const sheaf_module *module, sheaf_field *field, bool is_in_list)
{
    if (field->managed.key)
        field->managed = (managed_member){field->managed.key, accessors_of(module, field), field->offset};
    const sheaf_shape *items = field->type.items;
    if (!items)
        return true;
    is_in_list |= field->type.form == SHEAF_FORM_LIST;
    for (size_t i = 0; i < items->field_count; i++)
        if (!bind_field(arena, module, (sheaf_field *)&items->fields[i], is_in_list))
            return false;
    return !is_in_list || learn_constructed_values(arena, module, items);
}

static bool place_mirrors(sheaf_class *cls, sheaf_shape *shape, size_t count)
{
    const sheaf_field **managed = arena_new(&cls->arena, count, sizeof *managed);
    if (!managed)
        return false;
    cls->managed_fields = managed;
    shape->size++;
    for (size_t i = 0; i < shape->field_count; i++) {
        sheaf_field *field = (sheaf_field *)&shape->fields[i];
        if (field->managed.key)
            shape_place(shape, field);
        if (field->managed.accessors)
            managed[cls->managed_count++] = field;
    }
    shape->size = align_up(shape->size, shape->alignment);
    return true;
}

bool class_bind_members(sheaf_class *cls)
{
    sheaf_shape *shape = (sheaf_shape *)cls->shape;
    cls->struct_size = shape->size;
    size_t count = 0;
    for (size_t i = 0; i < shape->field_count; i++) {
        sheaf_field *field = (sheaf_field *)&shape->fields[i];
        if (!field->managed.key && !field->type.items)
            continue;
        count += field->managed.key != 0;
        if (!bind_field(&cls->arena, cls->ancestry[shape_owner(shape, field) - shape->levels]->module, field, false))
            return false;
    }
    return !cls->arena.failed && (count == 0 || place_mirrors(cls, shape, count));
}
