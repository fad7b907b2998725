#include "loader/live/managed_members.h"

#include "base/error.h"
#include "loader/live/loaded_module.h"

#include <assert.h>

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

static bool has_declared_initial(const sheaf_field *field)
{
    return field->type.form != SHEAF_FORM_LIST && (field->notes.has_initial || field->notes.initial_text[0]);
}

/* A declared initial value overrides the constructor's, but not in the items that the constructor puts into a list. */
static bool is_up_to_constructor(const sheaf_field *field, bool is_in_made_list)
{
    if (field->type.base == SHEAF_TYPE_REF || (field->type.form == SHEAF_FORM_LIST && !field->managed.accessors))
        return false;
    return is_in_made_list || !has_declared_initial(field);
}

static constructed_values read_member(memory_arena *scratch, const sheaf_field *field, char *member,
                                      bool is_in_made_list);

static void read_structs(memory_arena *scratch, const sheaf_shape *shape, constructed_values *found,
                         bool is_in_made_list)
{
    assert(found->count > 0);
    constructed_values *members = arena_new(scratch, found->count * shape->field_count, sizeof *members);
    size_t used = 0;
    for (size_t i = 0; members && i < found->count; i++) {
        char *item = (char *)found->values + i * shape->size;
        for (const sheaf_field *field = shape->fields; field < shape->fields + shape->field_count; field++)
            if (is_up_to_constructor(field, is_in_made_list))
                members[used++] = read_member(scratch, field, item + field->offset, is_in_made_list);
    }
    found->values = members;
    found->member_count = used / found->count;
}

static void read_strings(memory_arena *scratch, const sheaf_accessors_record *accessors, constructed_values *found)
{
    const char **texts = arena_new(scratch, found->count, sizeof *texts);
    for (size_t i = 0, length; texts && i < found->count; i++)
        texts[i] = accessors->text((const char *)found->values + i * accessors->value_size, &length);
    found->values = texts;
}

/* What it gives points into the member and into `scratch`, and is whole only if that has not run out. */
static constructed_values read_member(memory_arena *scratch, const sheaf_field *field, char *member,
                                      bool is_in_made_list)
{
    const sheaf_accessors_record *accessors = field->managed.accessors;
    bool is_list = field->type.form == SHEAF_FORM_LIST;
    constructed_values found = {field->name, field->type.base, field->type.length, .values = member};
    if (is_list)
        found.values = accessors->items(member, &found.count);
    if (found.count > 0 && field->type.items)
        read_structs(scratch, field->type.items, &found, is_in_made_list || is_list);
    else if (found.count > 0 && found.base == SHEAF_TYPE_STRING && accessors && accessors->text)
        read_strings(scratch, accessors, &found);
    return found;
}

/* Whether zeroed memory has these values already. */
static bool are_zero(const constructed_values *found, const sheaf_field *field)
{
    if (field->type.form == SHEAF_FORM_LIST || field->type.items)
        return found->count == 0;
    const char *bytes = found->values;
    size_t size = found->count * base_size(found->base);
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* False when memory runs out. */
static bool learn_member(memory_arena *arena, sheaf_field *field, char *member)
{
    if (!is_up_to_constructor(field, false))
        return true;
    memory_arena scratch = {.allocator = arena->allocator};
    constructed_values found = read_member(&scratch, field, member, false);
    bool ok = !scratch.failed;
    if (ok && !are_zero(&found, field))
        field->constructed = constructed_values_copy(arena, &found);
    arena_free(&scratch);
    return ok;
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
    bool ok = true;
    for (size_t i = 0; ok && i < sample->shape->field_count; i++) {
        sheaf_field *field = (sheaf_field *)&sample->shape->fields[i];
        ok = learn_member(sample->arena, field, sample->memory + field->offset);
    }
    if (sample->record->destruct)
        sample->record->destruct(sample->memory);
    return ok;
}

static void note_lack_of_constructor(const sheaf_shape *items)
{
    for (size_t i = 0; i < items->field_count; i++) {
        sheaf_field *field = (sheaf_field *)&items->fields[i];
        field->lacks_constructor = !has_declared_initial(field) && field->type.base != SHEAF_TYPE_REF;
        if (field->type.items && field->type.form != SHEAF_FORM_LIST)
            note_lack_of_constructor(field->type.items);
    }
}

static bool learn_constructed_values(memory_arena *arena, const sheaf_module *module, const sheaf_shape *items)
{
    const sheaf_struct_record *record =
        &module->structs[description_struct(module->info, sheaf_shape_name(items))->index];
    if (!record->construct && record->has_constructor)
        note_lack_of_constructor(items);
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

static bool refuse_to_migrate(void *self, const void *old, unsigned old_version, sheaf_error **error)
{
    (void)self, (void)old, (void)old_version;
    return sheaf_fail(error,
                      "only the application itself can run it, since it may use the application's std:: members");
}

/* A hook would not find the values of the host's members, and what it made of that would be saved. */
static void withhold_hooks(sheaf_class *cls)
{
    const sheaf_module *host = cls->module->runtime->host;
    if (!host || !host->withholds_hooks || cls->module == host)
        return;
    cls->record.did_open = cls->record.will_save = NULL;
    if (cls->record.migrate)
        cls->record.migrate = refuse_to_migrate;
}

bool class_bind_members(sheaf_class *cls)
{
    withhold_hooks(cls);
    sheaf_shape *shape = (sheaf_shape *)cls->shape;
    cls->struct_size = shape->size;
    size_t count = 0;
    for (size_t i = 0; i < shape->field_count; i++) {
        sheaf_field *field = (sheaf_field *)&shape->fields[i];
        if (!field_needs_binding(field))
            continue;
        count += field->managed.key != 0;
        if (!bind_field(&cls->arena, cls->ancestry[shape_owner(shape, field) - shape->levels]->module, field, false))
            return false;
    }
    return !cls->arena.failed && (count == 0 || place_mirrors(cls, shape, count));
}
