/* Reading and setting fields by their paths. */
#include "base/arguments.h"
#include "base/error.h"
#include "base/text.h"
#include "object/doc.h"
#include "object/values/carried_list.h"
#include "object/values/fields.h"
#include "object/values/number.h"

#include <math.h>
#include <sheaf/array.h>
#include <stdlib.h>

/* Where a path leads: a whole member, or one of its values. */
typedef struct place {
    const sheaf_field *field;
    char *base;  /* the struct that has the field */
    char *value; /* NULL for a whole list or array */
} place;

static const sheaf_field *field_named(const sheaf_field *fields, size_t count, const char *path, size_t length)
{
    const char *colons = memmem(path, length, "::", 2);
    const char *name = colons ? colons + 2 : path;
    size_t owner_length = colons ? (size_t)(colons - path) : 0;
    length -= (size_t)(name - path);
    const sheaf_field *found = NULL;
    for (const sheaf_field *field = fields; field < fields + count; field++)
        if (word_equal(name, length, field->name) && (!colons || word_equal(path, owner_length, field->owner)))
            found = field;
    return found;
}

static bool follow(const sheaf_field *fields, size_t count, const void *object, const char *path, place *at,
                   sheaf_error **error)
{
    const char *class_name = sheaf_shape_name(sheaf_shape_of(object));
    *at = (place){.base = (char *)object};
    for (const char *step = path;;) {
        size_t length = strcspn(step, "[");
        const sheaf_field *field = at->field = field_named(fields, count, step, length);
        if (!field)
            break;
        list values = field_values(field, at->base);
        at->value = field->form == SHEAF_FORM_SINGLE ? values.items : NULL;
        if (step[length] == '\0')
            return true;
        const char *digits = step + length + 1, *end = digits + strspn(digits, "0123456789");
        if (field->form == SHEAF_FORM_SINGLE || end == digits || *end != ']')
            break;
        unsigned long long index = strtoull(digits, NULL, 10);
        if (index >= values.count)
            return fail(error, SHEAF_ERROR_NOT_FOUND, "%s.%s is past the end: %s has %zu items", class_name, path,
                        field->name, values.count);
        at->value = values.items + index * field_item_size(field);
        if (end[1] == '\0')
            return true;
        if (end[1] != '.' || !field->items)
            break;
        at->base = at->value;
        fields = field->items->fields;
        count = field->items->field_count;
        step = end + 2;
    }
    return fail(error, SHEAF_ERROR_NOT_FOUND, "%s has no field \"%s\"", class_name, path);
}

/* The known side of a shadow comes last among the fields, and so wins. Only carried members need the other. */
static bool find(const void *object, const char *path, place *at, sheaf_error **error)
{
    const object_layout *kind = layout_of(object);
    if (follow(kind->fields, kind->field_count, object, path, at, kind->shadow_count ? NULL : error))
        return true;
    if (kind->shadow_count == 0)
        return false;
    const char *bracket = strchr(path, '[');
    return (shadows_update_at(object, bracket ? strtoul(bracket + 1, NULL, 10) : 0) || fail_memory(error)) &&
           follow(kind->shape->fields, kind->shape->field_count, object, path, at, error);
}

static bool fail_type(sheaf_error **error, const void *object, const char *path, const place *at, const char *problem)
{
    buffer type = {.allocator = &system_allocator};
    field_describe(at->field, &type);
    fail(error, SHEAF_ERROR_TYPE, "%s.%s (%s) %s", sheaf_shape_name(sheaf_shape_of(object)), path, buffer_text(&type),
         problem);
    buffer_free(&type);
    return false;
}

static bool find_value(const void *object, const char *path, place *at, sheaf_error **error)
{
    return find(object, path, at, error) &&
           ((at->value && !at->field->items) || fail_type(error, object, path, at, "is not one value"));
}

bool sheaf_get(const void *object, const char *path, sheaf_value *value, sheaf_error **error)
{
    place at;
    if (!find_value(object, path, &at, error))
        return false;
    *value = value_load(at.field->type, at.value);
    return true;
}

static bool get_as(const void *object, const char *path, sheaf_type type, void *value, const char *problem,
                   sheaf_error **error)
{
    place at;
    if (!find_value(object, path, &at, error))
        return false;
    if (at.field->type == type) {
        memcpy(value, at.value, type_size(type));
        return true;
    }
    return (type_is_number(type) && number_store(value_load(at.field->type, at.value), type, value)) ||
           fail_type(error, object, path, &at, problem);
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

/* What is wrong with giving the value to the field, or NULL after doing so. */
static const char *store(sheaf_doc *doc, const place *at, sheaf_value value)
{
    sheaf_type type = at->field->type;
    if (type == SHEAF_TYPE_FLOAT && value.type == SHEAF_TYPE_DOUBLE && isfinite((float)value.as.real))
        value.as.real = (float)value.as.real;
    if (type_is_number(type) && type_is_number(value.type))
        return number_store(value, type, at->value) ? NULL : "cannot hold that number";
    if (type != value.type)
        return "cannot hold that kind of value";
    if (type == SHEAF_TYPE_REF && value.as.object) {
        if (!heap_has_object(&doc->heap, value.as.object))
            return "cannot refer to something that is not an object of its document";
        if (!shape_is_a(shape_seen_by(at->field, layout_of(value.as.object)), at->field->target))
            return "cannot refer to an object of that class";
    }
    memcpy(at->value, &value.as, type_size(type));
    return NULL;
}

static bool edited(void *object)
{
    const builtin_operations *builtin = layout_of(object)->operations;
    if (builtin && builtin->did_edit)
        builtin->did_edit(object);
    return true;
}

bool sheaf_set(void *object, const char *path, sheaf_value value, sheaf_error **error)
{
    sheaf_doc *doc = sheaf_doc_of(object);
    place at;
    if (!find_value(object, path, &at, error))
        return false;
    if (value.type == SHEAF_TYPE_STRING && value.as.string && !(value.as.string = sheaf_strdup(doc, value.as.string)))
        return fail_memory(error);
    const char *problem = store(doc, &at, value);
    return problem ? fail_type(error, object, path, &at, problem) : edited(object);
}

bool sheaf_get_count(const void *object, const char *path, size_t *count, sheaf_error **error)
{
    place at;
    if (!find(object, path, &at, error))
        return false;
    if (at.value)
        return fail_type(error, object, path, &at, "is no list or array");
    *count = field_values(at.field, at.base).count;
    return true;
}

bool sheaf_set_count(void *object, const char *path, size_t count, sheaf_error **error)
{
    place at;
    if (!find(object, path, &at, error))
        return false;
    if (at.value || at.field->form != SHEAF_FORM_LIST)
        return fail_type(error, object, path, &at, "is no list");
    return sheaf_items_resize(sheaf_doc_of(object), at.base + at.field->offset, field_item_size(at.field),
                              field_item_alignment(at.field), count)
               ? edited(object)
               : fail_memory(error);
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
    for (size_t i = 0; object && i < count; i++) {
        if (!set_named_value(object, (const char *)values + i * value_size, value_size, error)) {
            objects_destroy(&object, 1);
            return NULL;
        }
    }
    return object;
}
