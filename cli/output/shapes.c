#include "cli/output/shapes.h"

#include "cli/allocation.h"
#include "cli/output/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char *item_type_text(const sheaf_field *field)
{
    if (sheaf_field_items(field))
        return sheaf_shape_name(sheaf_field_items(field));
    if (sheaf_field_enum_name(field))
        return format("%s %s", sheaf_field_is_flags(field) ? "flags" : "choice", sheaf_field_enum_name(field));
    if (sheaf_field_is_text(field))
        return "text";
    if (sheaf_field_type(field) != SHEAF_TYPE_REF)
        return sheaf_type_name(sheaf_field_type(field));
    const char *target = sheaf_field_target(field);
    return format("%sref to %s", sheaf_field_is_weak(field) ? "weak " : "", target ? target : "any");
}

static const char *type_text(const sheaf_field *field)
{
    const char *text = item_type_text(field);
    for (size_t i = 0; i < sheaf_field_rank(field); i++)
        text = format("%s[%zu]", text, sheaf_field_extent(field, i));
    return sheaf_field_form(field) == SHEAF_FORM_LIST ? format("list of %s", text) : text;
}

/* Either may be empty. */
static const char *joined(const char *first, const char *separator, const char *second)
{
    return format("%s%s%s", first, first[0] && second[0] ? separator : "", second);
}

/* "" if there is no text. */
static const char *framed(const char *before, const char *text, const char *after)
{
    return text[0] ? format("%s%s%s", before, text, after) : "";
}

static const char *range_text(const sheaf_field *field)
{
    double min, max;
    const char *unit = sheaf_field_unit(field);
    if (!sheaf_field_range(field, &min, &max))
        return framed("in ", unit, "");
    if (isinf(min))
        return joined(format("at most %.15g", max), " ", unit);
    if (isinf(max))
        return joined(format("at least %.15g", min), " ", unit);
    return joined(format("%.15g to %.15g", min, max), " ", unit);
}

/* By name, where the names cover it. A field's initial choice is an integer that a double holds exactly. */
static const char *initial_choice_text(const sheaf_field *field)
{
    int64_t value = (int64_t)sheaf_field_initial(field);
    const sheaf_choice *choice;
    if (!sheaf_field_is_flags(field)) {
        for (size_t i = 0; (choice = sheaf_field_choice(field, i)); i++)
            if (choice->value == value)
                return choice->name;
        return format("%" PRId64, value);
    }
    uint64_t bits = (uint64_t)value;
    if (sheaf_field_type(field) >= SHEAF_TYPE_INT8 && sheaf_field_type(field) < SHEAF_TYPE_INT64)
        bits &= (UINT64_C(1) << (8 << (sheaf_field_type(field) - SHEAF_TYPE_INT8))) - 1; /* without the sign's copies */
    const char *names = "";
    for (size_t i = 0; (choice = sheaf_field_choice(field, i)); i++) {
        uint64_t bit = (uint64_t)choice->value;
        if (__builtin_popcountll(bit) == 1 && (bits & bit)) {
            names = joined(names, " ", choice->name);
            bits &= ~bit;
        }
    }
    return bits ? joined(names, " ", format("%" PRIu64, bits)) : names;
}

static const char *initial_text(const sheaf_field *field)
{
    double initial = sheaf_field_initial(field);
    if (initial == 0)
        return framed("\"", sheaf_field_initial_text(field), "\"");
    if (sheaf_field_enum_name(field))
        return initial_choice_text(field);
    if (sheaf_field_type(field) == SHEAF_TYPE_BOOL)
        return "true";
    return format("%.*g", sheaf_field_type(field) == SHEAF_TYPE_FLOAT ? 7 : 16, initial);
}

static const char *notes_text(const sheaf_field *field)
{
    const char *notes[] = {framed("\"", sheaf_field_title(field), "\""),
                           range_text(field),
                           framed("initially ", initial_text(field), ""),
                           sheaf_field_owns(field) ? "owns" : "",
                           sheaf_field_is_positional(field) ? "positional" : "",
                           sheaf_field_is_hidden(field) ? "hidden" : "",
                           sheaf_field_is_read_only(field) ? "read-only" : "",
                           sheaf_field_is_kept_list(field) ? "kept from before an older module's edit" : "",
                           framed("was ", sheaf_field_was(field), ""),
                           framed("its numbers were ", sheaf_field_numbers(field), "")};
    const char *text = "";
    for (size_t i = 0; i < sizeof notes / sizeof *notes; i++)
        text = joined(text, "; ", notes[i]);
    return text;
}

static const char *choice_text(const sheaf_field *field, const sheaf_choice *choice)
{
    const char *number = sheaf_field_is_flags(field)                    ? format("%#" PRIx64, (uint64_t)choice->value)
                         : sheaf_field_type(field) == SHEAF_TYPE_UINT64 ? format("%" PRIu64, (uint64_t)choice->value)
                                                                        : format("%" PRId64, choice->value);
    const char *notes = joined(framed("\"", choice->title, "\""), "; ", framed("was ", choice->was, ""));
    return format("%s = %s%s", choice->name, number, framed(" (", notes, ")"));
}

/* A line under a field, from the column of its type. */
static void add_remark(grid *rows, const char *text)
{
    if (!text[0])
        return;
    grid_add(rows, PLAIN, "%s", "");
    grid_add(rows, FAINT, "  %s", text);
    grid_end_row(rows);
}

static void add_rows_below(grid *rows, const char *prefix, const sheaf_shape *shape)
{
    size_t count = shape ? sheaf_shape_field_count(shape) : 0;
    if (count == 0)
        return;
    const sheaf_field **fields = check_allocation(calloc(count, sizeof *fields));
    sheaf_shape_fields_in_order(shape, fields);
    for (size_t i = 0; i < count; i++) {
        const sheaf_field *field = fields[i];
        const char *name = format("%s%s", prefix, sheaf_field_name(field));
        grid_add(rows, PLAIN, "%s", name);
        grid_add(rows, PLAIN, "%s", type_text(field));
        grid_add(rows, FAINT, "%s", notes_text(field));
        grid_end_row(rows);
        add_remark(rows, sheaf_field_description(field));
        for (size_t k = 0; k < sheaf_field_choice_count(field); k++)
            add_remark(rows, choice_text(field, sheaf_field_choice(field, k)));
        add_rows_below(rows, format("%s[].", name), sheaf_field_items(field));
    }
    free(fields);
}

void add_field_rows(grid *rows, const sheaf_shape *shape)
{
    add_rows_below(rows, "", shape);
}

static json_t *json_choices(const sheaf_field *field)
{
    json_t *choices = json_array();
    const sheaf_choice *choice;
    for (size_t i = 0; (choice = sheaf_field_choice(field, i)); i++)
        json_array_append_new(choices, json_pack("{so sI so so}", "name", json_text(choice->name), "value",
                                                 (json_int_t)choice->value, "title", json_text(choice->title), "was",
                                                 json_words(choice->was)));
    return json_pack("{so sb so so}", "enum", json_text(sheaf_field_enum_name(field)), "flags",
                     sheaf_field_is_flags(field), "choices", choices, "numbers",
                     json_words(sheaf_field_numbers(field)));
}

static json_t *json_extents(const sheaf_field *field)
{
    json_t *extents = json_array();
    for (size_t i = 0; i < sheaf_field_rank(field); i++)
        json_array_append_new(extents, json_integer((json_int_t)sheaf_field_extent(field, i)));
    return json_pack("{sI so sb}", "length", (json_int_t)sheaf_field_length(field), "extents", extents, "text",
                     sheaf_field_is_text(field));
}

/* Null where there is none to speak of. */
static json_t *json_initial(const sheaf_field *field)
{
    sheaf_type type = sheaf_field_type(field);
    double initial = sheaf_field_initial(field);
    if (sheaf_field_initial_text(field)[0])
        return json_text(sheaf_field_initial_text(field));
    if (initial == 0)
        return json_null();
    if (type == SHEAF_TYPE_BOOL)
        return json_true();
    if (type == SHEAF_TYPE_FLOAT || type == SHEAF_TYPE_DOUBLE)
        return json_value(sheaf_double(initial), field);
    return json_integer((json_int_t)initial);
}

static json_t *json_notes(const sheaf_field *field)
{
    double min, max;
    sheaf_field_range(field, &min, &max);
    return json_pack("{sI so so so so so so sb sb}", "order", (json_int_t)sheaf_field_order(field), "title",
                     json_text(sheaf_field_title(field)), "description", json_text(sheaf_field_description(field)),
                     "unit", json_text(sheaf_field_unit(field)), "min", isfinite(min) ? json_real(min) : json_null(),
                     "max", isfinite(max) ? json_real(max) : json_null(), "initial", json_initial(field), "hidden",
                     sheaf_field_is_hidden(field), "read_only", sheaf_field_is_read_only(field));
}

static json_t *json_field(const sheaf_field *field)
{
    static const char *const forms[] = {
        [SHEAF_FORM_SINGLE] = "single", [SHEAF_FORM_FIXED] = "fixed", [SHEAF_FORM_LIST] = "list"};
    json_t *value = json_pack("{so so ss ss so}", "name", json_text(sheaf_field_name(field)), "owner",
                              json_text(sheaf_field_owner(field)), "type", sheaf_type_name(sheaf_field_type(field)),
                              "form", forms[sheaf_field_form(field)], "was", json_words(sheaf_field_was(field)));
    if (sheaf_field_form(field) == SHEAF_FORM_FIXED)
        json_object_update_new(value, json_extents(field));
    if (sheaf_field_enum_name(field))
        json_object_update_new(value, json_choices(field));
    json_object_update_new(value, json_notes(field));
    if (sheaf_field_type(field) == SHEAF_TYPE_REF) {
        json_object_set_new(value, "target", json_text(sheaf_field_target(field)));
        json_object_set_new(value, "weak", json_boolean(sheaf_field_is_weak(field)));
        json_object_set_new(value, "owns", json_boolean(sheaf_field_owns(field)));
        json_object_set_new(value, "positional", json_boolean(sheaf_field_is_positional(field)));
    }
    if (sheaf_field_items(field)) {
        json_object_set_new(value, "struct", json_text(sheaf_shape_name(sheaf_field_items(field))));
        json_object_set_new(value, "kept", json_boolean(sheaf_field_is_kept_list(field)));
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
