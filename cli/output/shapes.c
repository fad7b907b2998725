#include "cli/output/shapes.h"

#include "cli/allocation.h"

static const char *item_type_text(const sheaf_field *field)
{
    if (sheaf_field_items(field))
        return sheaf_shape_name(sheaf_field_items(field));
    if (sheaf_field_type(field) != SHEAF_TYPE_REF)
        return sheaf_type_name(sheaf_field_type(field));
    const char *target = sheaf_field_target(field);
    return format("%sref to %s", sheaf_field_is_weak(field) ? "weak " : "", target ? target : "any");
}

static const char *type_text(const sheaf_field *field)
{
    const char *item = item_type_text(field);
    if (sheaf_field_form(field) == SHEAF_FORM_FIXED)
        return format("%s[%zu]", item, sheaf_field_length(field));
    if (sheaf_field_form(field) == SHEAF_FORM_LIST)
        return format("list of %s", item);
    return item;
}

static void add_rows_below(grid *rows, const char *prefix, const sheaf_shape *shape)
{
    if (!shape)
        return;
    const sheaf_field *field;
    for (size_t i = 0; (field = sheaf_shape_field(shape, i)); i++) {
        const char *name = format("%s%s", prefix, sheaf_field_name(field)), *was = sheaf_field_was(field);
        grid_add(rows, PLAIN, "%s", name);
        grid_add(rows, PLAIN, "%s", type_text(field));
        grid_add(rows, FAINT, "%s%s", was[0] ? "was " : "", was);
        grid_end_row(rows);
        add_rows_below(rows, format("%s[].", name), sheaf_field_items(field));
    }
}

void add_field_rows(grid *rows, const sheaf_shape *shape)
{
    add_rows_below(rows, "", shape);
}

static json_t *json_field(const sheaf_field *field)
{
    static const char *const forms[] = {
        [SHEAF_FORM_SINGLE] = "single", [SHEAF_FORM_FIXED] = "fixed", [SHEAF_FORM_LIST] = "list"};
    json_t *value = json_pack("{so so ss ss so}", "name", json_text(sheaf_field_name(field)), "owner",
                              json_text(sheaf_field_owner(field)), "type", sheaf_type_name(sheaf_field_type(field)),
                              "form", forms[sheaf_field_form(field)], "was", json_words(sheaf_field_was(field)));
    if (sheaf_field_form(field) == SHEAF_FORM_FIXED)
        json_object_set_new(value, "length", json_integer((json_int_t)sheaf_field_length(field)));
    if (sheaf_field_type(field) == SHEAF_TYPE_REF) {
        json_object_set_new(value, "target", json_text(sheaf_field_target(field)));
        json_object_set_new(value, "weak", json_boolean(sheaf_field_is_weak(field)));
    }
    if (sheaf_field_items(field)) {
        json_object_set_new(value, "struct", json_text(sheaf_shape_name(sheaf_field_items(field))));
        json_object_set_new(value, "fields", json_fields(sheaf_field_items(field)));
    }
    return value;
}

json_t *json_fields(const sheaf_shape *shape)
{
    json_t *fields = json_array();
    for (size_t i = 0; shape && i < sheaf_shape_field_count(shape); i++)
        json_array_append_new(fields, json_field(sheaf_shape_field(shape, i)));
    return fields;
}
