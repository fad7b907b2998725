/* Reading and setting fields by their paths. */
#include "base/arguments.h"
#include "base/error.h"
#include "base/text.h"
#include "object/builtin/builtin_operations.h"
#include "object/document/doc.h"
#include "object/document/lifetime.h"
#include "object/number.h"
#include "object/values/carried_list.h"
#include "object/values/fields.h"

#include <math.h>
#include <sheaf/array.h>
#include <stdlib.h>

/* Where a path leads: a whole member, or one of its values. */
typedef struct path_end {
    const sheaf_field *field;
    char *base;  /* the struct that has the field */
    char *value; /* NULL for a whole list or array */
} path_end;

/* `step` is "name" or "Owner::name". Of several that match, the last wins. */
static const sheaf_field *field_at_step(const sheaf_field *fields, size_t count, const char *step, size_t length)
{
    const char *colons = memmem(step, length, "::", 2);
    const char *name = colons ? colons + 2 : step;
    size_t owner_length = colons ? (size_t)(colons - step) : 0;
    size_t name_length = length - (size_t)(name - step);
    const sheaf_field *found = NULL;
    for (const sheaf_field *field = fields; field < fields + count; field++)
        if (word_equal(name, name_length, field->name) && (!colons || word_equal(step, owner_length, field->owner)))
            found = field;
    return found;
}

/* Reads the "[3]" at `bracket`, and gives what follows it. NULL if it is no index. */
static const char *parse_index(const char *bracket, unsigned long long *index)
{
    const char *digits = bracket + 1, *after = digits + strspn(digits, "0123456789");
    if (after == digits || *after != ']')
        return NULL;
    *index = strtoull(digits, NULL, 10);
    return after + 1;
}

/* `fields` are the object's. */
static bool follow_path(const sheaf_field *fields, size_t count, const void *object, const char *path, path_end *end,
                        sheaf_error **error)
{
    *end = (path_end){.base = (char *)object};
    const char *step = path;
    for (;;) {
        size_t length = strcspn(step, "[");
        const sheaf_field *field = field_at_step(fields, count, step, length);
        if (!field)
            break;
        value_list values = field_values(field, end->base);
        end->field = field;
        end->value = field->type.form == SHEAF_FORM_SINGLE ? values.items : NULL;
        if (step[length] == '\0')
            return true;

        unsigned long long index;
        const char *rest = parse_index(step + length, &index);
        if (!rest || field->type.form == SHEAF_FORM_SINGLE)
            break;
        if (index >= values.count)
            return fail(error, SHEAF_ERROR_NOT_FOUND, "%s.%s is past the end: %s has %zu items",
                        sheaf_shape_name(sheaf_shape_of(object)), path, field->name, values.count);
        end->value = values.items + index * field_item_size(field);
        if (*rest == '\0')
            return true;

        if (*rest != '.' || !field->type.items)
            break;
        end->base = end->value;
        fields = field->type.items->fields;
        count = field->type.items->field_count;
        step = rest + 1;
    }
    fail(error, SHEAF_ERROR_NOT_FOUND, "%s has no field \"%s\"", sheaf_shape_name(sheaf_shape_of(object)), path);
    return false;
}

static bool find_path(const void *object, const char *path, path_end *end, sheaf_error **error)
{
    const object_layout *layout = layout_of(object);
    if (layout->carried_list_count == 0)
        return follow_path(layout->fields, layout->field_count, object, path, end, error);
    /* The known side of a carried list comes last among the layout's fields, and so wins. */
    if (follow_path(layout->fields, layout->field_count, object, path, end, NULL))
        return true;
    /* A carried member is only in the full side, which is the shape's. */
    const char *bracket = strchr(path, '[');
    if (!carried_lists_update_at(object, bracket ? strtoul(bracket + 1, NULL, 10) : 0)) {
        fail_memory(error);
        return false;
    }
    return follow_path(layout->shape->fields, layout->shape->field_count, object, path, end, error);
}

static bool fail_type(sheaf_error **error, const void *object, const char *path, const path_end *end,
                      const char *problem)
{
    buffer type = {.allocator = &system_allocator};
    type_describe(&end->field->type, &type);
    fail(error, SHEAF_ERROR_TYPE, "%s.%s (%s) %s", sheaf_shape_name(sheaf_shape_of(object)), path, buffer_text(&type),
         problem);
    buffer_free(&type);
    return false;
}

static bool find_value(const void *object, const char *path, path_end *end, sheaf_error **error)
{
    if (!find_path(object, path, end, error))
        return false;
    if (!end->value || end->field->type.items)
        return fail_type(error, object, path, end, "is not one value");
    return true;
}

bool sheaf_get(const void *object, const char *path, sheaf_value *value, sheaf_error **error)
{
    path_end end;
    if (!find_value(object, path, &end, error))
        return false;
    *value = value_load(end.field->type.base, end.value);
    return true;
}

static bool get_as(const void *object, const char *path, sheaf_type type, void *value, const char *problem,
                   sheaf_error **error)
{
    path_end end;
    if (!find_value(object, path, &end, error))
        return false;
    if (end.field->type.base == type) {
        memcpy(value, end.value, base_size(type));
        return true;
    }
    if (!base_is_number(type))
        return fail_type(error, object, path, &end, problem);
    if (!number_store(value_load(end.field->type.base, end.value), type, value))
        return fail_type(error, object, path, &end, problem);
    return true;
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

/* What is wrong with giving the value to the field, or NULL after doing so. */
static const char *store(const sheaf_doc *doc, const path_end *end, sheaf_value value)
{
    sheaf_type type = end->field->type.base;
    if (type == SHEAF_TYPE_FLOAT && value.type == SHEAF_TYPE_DOUBLE && isfinite((float)value.as.real))
        value.as.real = (float)value.as.real;
    if (base_is_number(type) && base_is_number(value.type)) {
        if (!number_store(value, type, end->value))
            return "cannot hold that number";
        return NULL;
    }
    if (type != value.type)
        return "cannot hold that kind of value";
    if (type == SHEAF_TYPE_REF && value.as.object) {
        const char *problem = target_problem(doc, end->field, value.as.object);
        if (problem)
            return problem;
    }
    memcpy(end->value, &value.as, base_size(type));
    return NULL;
}

static void note_edit(void *object)
{
    const builtin_operations *builtin = layout_of(object)->builtin;
    if (builtin && builtin->did_edit)
        builtin->did_edit(object);
}

bool sheaf_set(void *object, const char *path, sheaf_value value, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_of(object);
    path_end end;
    if (!find_value(object, path, &end, error))
        return false;
    if (value.type == SHEAF_TYPE_STRING && value.as.string) {
        value.as.string = sheaf_strdup(doc, value.as.string);
        if (!value.as.string)
            return fail_memory(error);
    }
    const char *problem = store(doc, &end, value);
    if (problem)
        return fail_type(error, object, path, &end, problem);
    note_edit(object);
    return true;
}

bool sheaf_get_count(const void *object, const char *path, size_t *count, sheaf_error **error)
{
    path_end end;
    if (!find_path(object, path, &end, error))
        return false;
    if (end.value)
        return fail_type(error, object, path, &end, "is no list or array");
    *count = field_values(end.field, end.base).count;
    return true;
}

bool sheaf_set_count(void *object, const char *path, size_t count, sheaf_error **error)
{
    path_end end;
    if (!find_path(object, path, &end, error))
        return false;
    if (end.value || end.field->type.form != SHEAF_FORM_LIST)
        return fail_type(error, object, path, &end, "is no list");
    if (!sheaf_items_resize(sheaf_doc_of(object), field_list(end.field, end.base), field_item_size(end.field),
                            type_value_alignment(&end.field->type), count))
        return fail_memory(error);
    note_edit(object);
    return true;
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
