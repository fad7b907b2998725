#include "cli/output/object_json.h"

#include "cli/allocation.h"
#include "cli/output/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct json_source {
    const void *object;
    size_t most_items;
    sheaf_error **error;
} json_source;

static json_t *json_struct(const json_source *source, const char *prefix, const sheaf_shape *shape);

static json_t *json_item(const json_source *source, const char *path, const sheaf_field *field)
{
    if (sheaf_field_items(field))
        return json_struct(source, path, sheaf_field_items(field));
    sheaf_value value;
    if (!sheaf_get(source->object, path, &value, source->error))
        return json_null();
    return json_value(value, field);
}

static json_t *json_text_field(const json_source *source, const char *path)
{
    char *text = sheaf_get_text(source->object, path, source->error);
    json_t *value = json_text(text);
    sheaf_free(text);
    return value;
}

/* A list, or a C array from one dimension on. `path` has the indices of those before it. */
static json_t *json_items(const json_source *source, const char *path, const sheaf_field *field, size_t dimension)
{
    size_t count = sheaf_field_extent(field, dimension);
    if (sheaf_field_form(field) == SHEAF_FORM_LIST)
        sheaf_get_count(source->object, path, &count, source->error);
    json_t *items = json_array();
    for (size_t i = 0; i < count && i < source->most_items; i++) {
        char *item = format_new("%s[%zu]", path, i);
        if (dimension + 1 < sheaf_field_rank(field))
            json_array_append_new(items, json_items(source, item, field, dimension + 1));
        else
            json_array_append_new(items, json_item(source, item, field));
        free(item);
    }
    return items;
}

static json_t *json_field_value(const json_source *source, const char *path, const sheaf_field *field)
{
    if (sheaf_field_form(field) == SHEAF_FORM_SINGLE)
        return json_item(source, path, field);
    if (sheaf_field_is_text(field))
        return json_text_field(source, path);
    return json_items(source, path, field, 0);
}

/* Whether a subclass has a field of the same name. */
static bool is_hidden(const sheaf_shape *shape, size_t index)
{
    const char *name = sheaf_field_name(sheaf_shape_field(shape, index));
    for (size_t later = index + 1; later < sheaf_shape_field_count(shape); later++)
        if (strcmp(sheaf_field_name(sheaf_shape_field(shape, later)), name) == 0)
            return true;
    return false;
}

static json_t *json_struct(const json_source *source, const char *prefix, const sheaf_shape *shape)
{
    json_t *fields = json_object();
    const sheaf_field *field;
    for (size_t i = 0; (field = sheaf_shape_field(shape, i)); i++) {
        bool hidden = is_hidden(shape, i);
        char *name =
            format_new("%s%s%s", hidden ? sheaf_field_owner(field) : "", hidden ? "::" : "", sheaf_field_name(field));
        char *path = format_new("%s%s%s", prefix, prefix[0] ? "." : "", name);
        char *key = check_allocation(sheaf_printable(name));
        json_object_set_new(fields, key, json_field_value(source, path, field));
        sheaf_free(key);
        free(path);
        free(name);
    }
    return fields;
}

json_t *json_values_of(const void *object, size_t most_items, sheaf_error **error)
{
    return json_struct(&(json_source){object, most_items, error}, "", sheaf_shape_of(object));
}

json_t *json_values_of_field(const void *object, const sheaf_field *field, size_t most_items, sheaf_error **error)
{
    char *path = format_new("%s::%s", sheaf_field_owner(field), sheaf_field_name(field));
    json_t *value = json_field_value(&(json_source){object, most_items, error}, path, field);
    free(path);
    return value;
}
