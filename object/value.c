/* Reading fields by their paths. */
#include "base/error.h"
#include "base/text.h"
#include "object/document/doc.h"
#include "object/mirror/mirror.h"
#include "object/number.h"
#include "object/values/fields.h"
#include "object/values/value_path.h"

static bool check_has_no_nul(const value_path *path, sheaf_value value, sheaf_error **error)
{
    if (value.type == SHEAF_TYPE_STRING && value.as.string == string_with_nul)
        return path_fail_type(path, error, HOLDS_NUL);
    return true;
}

static bool load(const value_path *path, sheaf_value *value, sheaf_error **error)
{
    if (!path_check_is_one_value(path, error))
        return false;
    const path_step *end = path_end(path);
    if (!step_is_whole_text(end)) {
        *value = value_load(end->field->type.base, step_value(end));
        return check_has_no_nul(path, *value, error);
    }
    value_list text = field_values(end->field, end->base);
    if (!memchr(text.items, '\0', text.count))
        return path_fail_type(path, error, "is full, and has no NUL at its end; sheaf_get_text reads it");
    /* A carried member that a new item does not have yet lies in memory that goes with the path. */
    bool is_initial = path->scratch.chunks && text_equal(text.items, end->field->notes.initial_text);
    *value = sheaf_string(is_initial ? end->field->notes.initial_text : text.items);
    return true;
}

bool sheaf_get(const void *object, const char *path, sheaf_value *value, sheaf_error **error)
{
    value_path followed;
    bool ok = path_follow(&followed, object, path, false, error) && load(&followed, value, error);
    path_release(&followed);
    return ok;
}

static bool load_as(const value_path *path, sheaf_type type, void *result, const char *problem, sheaf_error **error)
{
    sheaf_value value = {0};
    if (!load(path, &value, error))
        return false;
    const choice_set *choices = type == SHEAF_TYPE_STRING ? path_choices(path) : NULL;
    if (choices && !choices->is_flags) {
        const sheaf_choice *choice = choice_numbered(choices, value.as.integer);
        if (!choice)
            return path_fail_type(path, error, "holds a number that has no name");
        value = sheaf_string(choice->name);
    }
    if (value.type == type) {
        memcpy(result, &value.as, base_size(type));
        return true;
    }
    if (!base_is_number(type) || !number_store(value, type, result))
        return path_fail_type(path, error, problem);
    return true;
}

static bool get_as(const void *object, const char *path, sheaf_type type, void *value, const char *problem,
                   sheaf_error **error)
{
    value_path followed;
    bool ok = path_follow(&followed, object, path, false, error) && load_as(&followed, type, value, problem, error);
    path_release(&followed);
    return ok;
}

bool sheaf_get_int(const void *object, const char *path, int64_t *value, sheaf_error **error)
{
    return get_as(object, path, SHEAF_TYPE_INT64, value, "does not hold an integer of 64 bits", error);
}

bool sheaf_get_double(const void *object, const char *path, double *value, sheaf_error **error)
{
    return get_as(object, path, SHEAF_TYPE_DOUBLE, value, "does not hold a number that a double can", error);
}

bool sheaf_get_string(const void *object, const char *path, const char **value, sheaf_error **error)
{
    return get_as(object, path, SHEAF_TYPE_STRING, value, "is no string", error);
}

bool sheaf_get_ref(const void *object, const char *path, void **value, sheaf_error **error)
{
    return get_as(object, path, SHEAF_TYPE_REF, value, "is no reference", error);
}

static bool spell(const value_path *path, buffer *out, sheaf_error **error)
{
    if (!path_check_is_one_value(path, error))
        return false;
    const path_step *end = path_end(path);
    const field_type *type = &end->field->type;
    const char *value = step_is_whole_text(end) ? field_values(end->field, end->base).items : step_value(end);
    if (!check_has_no_nul(path, value_load(type->base, value), error))
        return false;
    if (step_is_whole_text(end))
        buffer_add(out, value, strnlen(value, type->length));
    else if (type->choices)
        choice_spell(path_choices(path), choice_load(type, value), out);
    else if (type->base == SHEAF_TYPE_STRING)
        buffer_puts(out, value_load(type->base, value).as.string ? value_load(type->base, value).as.string : "");
    else
        return path_fail_type(path, error, "is no string, text, choice or set of flags");
    if (out->failed)
        return fail_memory(error);
    return true;
}

char *sheaf_get_text(const void *object, const char *path, sheaf_error **error)
{
    value_path followed;
    buffer text = {.allocator = &system_allocator};
    if (!path_follow(&followed, object, path, false, error) || !spell(&followed, &text, error))
        buffer_free(&text);
    path_release(&followed);
    return text.bytes;
}

static bool count_values(const value_path *path, size_t *count, sheaf_error **error)
{
    const path_step *end = path_end(path);
    if (!path_check_has_items(path, 0, 0, error))
        return false;
    *count = field_values(end->field, end->base).count;
    return true;
}

bool sheaf_get_count(const void *object, const char *path, size_t *count, sheaf_error **error)
{
    value_path followed;
    bool ok = path_follow(&followed, object, path, false, error) && count_values(&followed, count, error);
    path_release(&followed);
    return ok;
}

bool sheaf_get_numbers(const void *object, const char *path, size_t index, size_t count, void *numbers,
                       sheaf_error **error)
{
    value_path followed;
    bool ok =
        path_follow(&followed, object, path, false, error) && path_check_has_numbers(&followed, index, count, error);
    if (ok && count > 0) {
        const path_step *end = path_end(&followed);
        size_t size = field_item_size(end->field);
        memcpy(numbers, field_values(end->field, end->base).items + index * size, count * size);
    }
    path_release(&followed);
    return ok;
}

/* Whether the values of a class's fields, managed ones aside, are simply what lies at their offsets. */
static bool has_plain_fields(const object_layout *layout)
{
    unsigned harmless = HOOK_INIT | HOOK_DID_OPEN | HOOK_WILL_SAVE | HOOK_FINALIZE | HOOK_INITIAL_VALUES | HOOK_MIRRORS;
    return !(layout->hooks & ~harmless) && !layout->doc->watch;
}

bool sheaf_peek(const void *object, const sheaf_field *field, size_t index, sheaf_value *value)
{
    const object_layout *layout = layout_of(object);
    size_t position = ((uintptr_t)field - (uintptr_t)layout->shape->fields) / sizeof *field;
    if (position >= layout->shape->field_count || field->type.items || field->type.is_text || field->managed.key ||
        !has_plain_fields(layout))
        return false;
    value_list values = field_values(&layout->fields[position], object);
    if (index >= values.count)
        return false;
    *value = value_load(field->type.base, values.items + (index ? index * field_item_size(field) : 0));
    return true;
}

/* The path goes through the structs as they lie in memory, and the shape also shows the members that they carry. */
static const sheaf_field *shown_field(const value_path *path)
{
    const object_layout *layout = layout_of(path->object);
    size_t outermost = (size_t)(path->steps[0].field - layout->fields);
    if (outermost >= layout->shape->field_count)
        return path_end(path)->field;
    const sheaf_field *shown = &layout->shape->fields[outermost];
    for (size_t i = 1; i < path->step_count; i++) {
        const sheaf_shape *items = shown->type.items;
        shown = path->steps[i].field;
        for (size_t k = 0; k < items->field_count; k++)
            if (text_equal(items->fields[k].name, shown->name))
                shown = &items->fields[k];
    }
    return shown;
}

const sheaf_field *sheaf_field_at(const void *object, const char *path, sheaf_error **error)
{
    value_path followed;
    const sheaf_field *field = path_follow(&followed, object, path, false, error) ? shown_field(&followed) : NULL;
    path_release(&followed);
    return field;
}
