/* Reading fields by their paths. */
#include "base/error.h"
#include "base/text.h"
#include "object/document/doc.h"
#include "object/number.h"
#include "object/values/fields.h"
#include "object/values/value_path.h"

static bool load(const value_path *path, sheaf_value *value, sheaf_error **error)
{
    if (!path_check_is_one_value(path, error))
        return false;
    const path_step *end = path_end(path);
    if (!step_is_whole_text(end)) {
        *value = value_load(end->field->type.base, step_value(end));
        return true;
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
    sheaf_value value;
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
    if (step_value(end))
        return path_fail_type(path, error, "is no list or array");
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
