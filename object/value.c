/* Reading and setting fields by their paths. */
#include "base/arguments.h"
#include "base/error.h"
#include "base/text.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/number.h"
#include "object/stored/carried_member.h"
#include "object/values/fields.h"
#include "object/values/items.h"

#include <math.h>

static bool fail_type(sheaf_error **error, const value_path *path, const char *problem)
{
    buffer type = {.allocator = &system_allocator};
    type_describe(&path_end(path)->field->type, &type);
    fail(error, SHEAF_ERROR_TYPE, "%s.%s (%s) %s", sheaf_shape_name(sheaf_shape_of(path->object)), path->text,
         buffer_text(&type), problem);
    buffer_free(&type);
    return false;
}

static bool is_whole_text(const path_step *end)
{
    return end->field->type.is_text && end->index == WHOLE_FIELD;
}

static bool check_is_one_value(const value_path *path, sheaf_error **error)
{
    const path_step *end = path_end(path);
    if (is_whole_text(end) || (step_value(end) && !end->field->type.items))
        return true;
    return fail_type(error, path, "is not one value");
}

/* Those of the document, which may have more than the field declares. NULL if it is no choice. */
static const choice_set *choices_at(const value_path *path)
{
    const sheaf_field *field = path_end(path)->field;
    if (!field->type.choices || field->carried)
        return field->type.choices;
    return choices_in_doc(sheaf_doc_of(path->object), field->type.choices);
}

/* ---- Reading ---- */

static bool load(const value_path *path, sheaf_value *value, sheaf_error **error)
{
    if (!check_is_one_value(path, error))
        return false;
    const path_step *end = path_end(path);
    if (!is_whole_text(end)) {
        *value = value_load(end->field->type.base, step_value(end));
        return true;
    }
    value_list text = field_values(end->field, end->base);
    if (!memchr(text.items, '\0', text.count))
        return fail_type(error, path, "is full, and has no NUL at its end; sheaf_get_text reads it");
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
    const choice_set *choices = type == SHEAF_TYPE_STRING ? choices_at(path) : NULL;
    if (choices && !choices->is_flags) {
        const sheaf_choice *choice = choice_numbered(choices, value.as.integer);
        if (!choice)
            return fail_type(error, path, "holds a number that has no name");
        value = sheaf_string(choice->name);
    }
    if (value.type == type) {
        memcpy(result, &value.as, base_size(type));
        return true;
    }
    if (!base_is_number(type) || !number_store(value, type, result))
        return fail_type(error, path, problem);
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
    if (!check_is_one_value(path, error))
        return false;
    const path_step *end = path_end(path);
    const field_type *type = &end->field->type;
    const char *value = is_whole_text(end) ? field_values(end->field, end->base).items : step_value(end);
    if (is_whole_text(end))
        buffer_add(out, value, strnlen(value, type->length));
    else if (type->choices)
        choice_spell(choices_at(path), choice_load(type, value), out);
    else if (type->base == SHEAF_TYPE_STRING)
        buffer_puts(out, value_load(type->base, value).as.string ? value_load(type->base, value).as.string : "");
    else
        return fail_type(error, path, "is no string, text, choice or set of flags");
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
        return fail_type(error, path, "is no list or array");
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

/* ---- Writing ---- */

/* What is wrong with `target`, which is not NULL, as a value of the field; or NULL. */
static const char *target_problem(const sheaf_doc *doc, const sheaf_field *field, const void *target)
{
    if (!heap_has_object(&doc->heap, target))
        return "cannot refer to something that is not an object of its document";
    /* No code reads a carried field, so there a placeholder counts as of the class that it stands for. */
    const object_layout *layout = layout_of(target);
    if (!shape_is_a(field->carried ? layout->shape : struct_shape(layout->cls), field->type.target))
        return "cannot refer to an object of that class";
    return NULL;
}

static const char *store_text(const path_step *end, sheaf_value value)
{
    value_list text = field_values(end->field, end->base);
    if (value.type != SHEAF_TYPE_STRING)
        return "cannot hold that kind of value";
    size_t length = value.as.string ? strlen(value.as.string) : 0;
    if (length >= text.count)
        return "cannot hold so long a text";
    if (length > 0)
        memmove(text.items, value.as.string, length);
    memset(text.items + length, 0, text.count - length);
    return NULL;
}

static const char *store_names(const value_path *path, const char *names)
{
    const path_step *end = path_end(path);
    int64_t number;
    if (!names || !choice_of_names(choices_at(path), names, &number))
        return "has no such name";
    return choice_store(&end->field->type, number, step_value(end)) ? NULL : "cannot hold that number";
}

/* What is wrong with giving the value to the field, or NULL after doing so. A string is the document's already. */
static const char *store(const value_path *path, sheaf_value value)
{
    const path_step *end = path_end(path);
    sheaf_type type = end->field->type.base;
    if (is_whole_text(end))
        return store_text(end, value);
    if (end->field->type.choices && value.type == SHEAF_TYPE_STRING)
        return store_names(path, value.as.string);
    if (type == SHEAF_TYPE_FLOAT && value.type == SHEAF_TYPE_DOUBLE && isfinite((float)value.as.real))
        value.as.real = (float)value.as.real;
    if (base_is_number(type) && base_is_number(value.type))
        return number_store(value, type, step_value(end)) ? NULL : "cannot hold that number";
    if (type != value.type)
        return "cannot hold that kind of value";
    if (type == SHEAF_TYPE_REF && value.as.object) {
        const char *problem = target_problem(sheaf_doc_of(path->object), end->field, value.as.object);
        if (problem)
            return problem;
    }
    memcpy(step_value(end), &value.as, base_size(type));
    return NULL;
}

/* A carried field stays on record under the version that it was stored with, and has its migrations when it arrives in
 * a class. So a hook's write must not take effect, or the value would be migrated twice. */
static bool awaits_migration(const value_path *path)
{
    const sheaf_field *field = path->steps[0].field;
    return layout_of(path->object)->doc->watch && field->carried && field->version && !field_is_kept_list(field);
}

static void tell_builtin(const value_path *path)
{
    const builtin_operations *builtin = layout_of(path->object)->builtin;
    if (builtin && builtin->did_edit)
        builtin->did_edit(path->object);
}

static bool set_value(value_path *path, sheaf_value value, sheaf_error **error)
{
    if (!check_is_one_value(path, error))
        return false;
    if (awaits_migration(path))
        return true;
    if (path_end(path)->field->type.base == SHEAF_TYPE_STRING && value.type == SHEAF_TYPE_STRING && value.as.string) {
        value.as.string = sheaf_strdup(sheaf_doc_of(path->object), value.as.string);
        if (!value.as.string)
            return fail_memory(error);
    }
    member_edit edit;
    if (!member_edit_begin(&edit, path, NULL))
        return fail_memory(error);
    const char *problem = store(path, value);
    if (problem)
        return fail_type(error, path, problem);
    tell_builtin(path);
    if (member_edit_end(&edit, path))
        return true;
    sheaf_doc_of(path->object)->ran_out_of_memory = true;
    return fail_memory(error);
}

bool sheaf_set(void *object, const char *path, sheaf_value value, sheaf_error **error)
{
    value_path followed;
    bool ok = path_follow(&followed, object, path, true, error) && set_value(&followed, value, error);
    path_release(&followed);
    return ok;
}

static bool set_count(value_path *path, size_t count, sheaf_error **error)
{
    const path_step *end = path_end(path);
    if (end->index != WHOLE_FIELD || end->field->type.form != SHEAF_FORM_LIST)
        return fail_type(error, path, "is no list");
    if (!awaits_migration(path) && !list_resize(path, count))
        return fail_memory(error);
    tell_builtin(path);
    return true;
}

bool sheaf_set_count(void *object, const char *path, size_t count, sheaf_error **error)
{
    value_path followed;
    bool ok = path_follow(&followed, object, path, true, error) && set_count(&followed, count, error);
    path_release(&followed);
    return ok;
}

static bool set_named_value(void *object, const void *theirs, size_t their_size, sheaf_error **error)
{
    sheaf_named_value named;
    if (!read_sized_struct(&named, sizeof named, theirs, their_size, "sheaf_named_value", error))
        return false;
    return sheaf_set(object, named.path, named.value, error);
}

void *sheaf_new_with_sized(const sheaf_entry *caller, sheaf_doc *doc, const char *class_name,
                           const sheaf_named_value *values, size_t value_size, size_t count, sheaf_error **error)
{
    void *object = sheaf_new_for(caller, doc, class_name, 0, error);
    if (!object)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        if (!set_named_value(object, (const char *)values + i * value_size, value_size, error)) {
            objects_destroy(&object, 1);
            return NULL;
        }
    }
    return object;
}
