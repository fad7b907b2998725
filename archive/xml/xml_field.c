#include "archive/xml/xml_field.h"

#include "archive/xml/xml_choice.h"
#include "archive/xml/xml_number.h"
#include "base/text.h"
#include "object/number.h"

#include <limits.h>
#include <math.h>

#define TYPE_TEXT "text"

static bool holds_text(const field_type *type)
{
    return type->is_text || type->base == SHEAF_TYPE_STRING;
}

static bool holds_numbers(const field_type *type)
{
    return base_is_number(type->base) && !type->is_text;
}

void field_initial_number(const sheaf_field *field, void *value)
{
    double initial = field->notes.initial;
    memset(value, 0, base_size(field->type.base));
    number_store(sheaf_double(field->type.base == SHEAF_TYPE_FLOAT ? (float)initial : initial), field->type.base,
                 value);
}

/* ---- Writing ---- */

static void print_type(const field_type *type, buffer *out)
{
    xml_put_attribute(out, "type", type->is_text ? TYPE_TEXT : sheaf_type_name(type->base));
    xml_put_flag(out, "list", type->form == SHEAF_FORM_LIST);
    for (uint32_t i = 0; i < type->rank; i++) {
        buffer_puts(out, i == 0 ? " length=\"" : "");
        xml_put_natural(out, type->extents[i]);
        buffer_puts(out, i + 1 == type->rank ? "\"" : " ");
    }
    xml_put_flag(out, "weak", type->weak);
    xml_put_optional(out, "target", type->target.name);
    xml_put_optional(out, "target-module", type->target.module);
    xml_put_optional(out, "target-vendor", type->target.vendor);
}

static void print_bound(const char *name, double bound, double none, buffer *out)
{
    if (bound == none)
        return;
    buffer_printf(out, " %s=\"", name);
    number_print(out, SHEAF_TYPE_DOUBLE, &bound);
    buffer_puts(out, "\"");
}

static void print_initial_number(const sheaf_field *field, buffer *out)
{
    uint64_t value = 0;
    field_initial_number(field, &value);
    if (value == 0)
        return;
    buffer_puts(out, " initial=\"");
    if (field->type.choices)
        choice_print(out, &field->type, &value);
    else
        number_print(out, field->type.base, &value);
    buffer_puts(out, "\"");
}

static void print_notes(const field_notes *notes, const sheaf_field *field, buffer *out)
{
    if (holds_text(&field->type))
        xml_put_optional(out, "initial", notes->initial_text);
    else if (holds_numbers(&field->type))
        print_initial_number(field, out);
    print_bound("min", notes->min, -INFINITY, out);
    print_bound("max", notes->max, INFINITY, out);
    xml_put_optional(out, "unit", notes->unit);
    xml_put_optional(out, "numbers", notes->numbers);
    xml_put_flag(out, "owns", notes->owns);
    xml_put_flag(out, "positional", notes->positional);
    xml_put_flag(out, "hidden", notes->hidden);
    xml_put_flag(out, "read-only", notes->read_only);
    xml_put_optional(out, "title", notes->title);
    xml_put_optional(out, "description", notes->description);
}

void field_print_attributes(const sheaf_field *field, buffer *out)
{
    print_type(&field->type, out);
    xml_put_optional(out, "was", field->was);
    if (field->version)
        xml_put_number(out, "version", field->version);
    xml_put_optional(out, "behind", field->behind);
    xml_put_flag(out, "unset", field->unset);
    xml_put_flag(out, "removed", field->is_removed);
    print_notes(&field->notes, field, out);
}

/* ---- Reading. An attribute that is not for this type or this format is not asked for, and so refused. ---- */

static bool read_extents(xml_in *in, sheaf_field *field, char *lengths)
{
    uint32_t extents[TYPE_MAX_RANK], rank = 0;
    uint32_t most = in->format == 1 || field->type.is_text ? 1 : TYPE_MAX_RANK;
    for (const char *word; (word = xml_next_word(&lengths)); rank++) {
        uint64_t extent = 0;
        if (xml_parse_natural(word, &extent) != NUMBER_OK || extent == 0 || extent > UINT32_MAX)
            return xml_fail(in, "length is \"%.40s\", but must be a whole number from 1 to %u", word, UINT32_MAX);
        if (rank == most)
            return xml_fail(in, "the field %s has more lengths than %u", field->name, most);
        extents[rank] = (uint32_t)extent;
    }
    if (rank == 0)
        return xml_fail(in, "the length of the field %s is empty", field->name);
    if (!type_set_extents(&field->type, extents, rank))
        return xml_fail_as(in, SHEAF_ERROR_LIMIT, "the field %s would take more than 1 GiB", field->name);
    return true;
}

static bool read_form(xml_in *in, sheaf_field *field)
{
    field_type *type = &field->type;
    if (!type->is_text && xml_flag(in, "list")) {
        type->form = SHEAF_FORM_LIST;
        return true;
    }
    const char *lengths = NULL;
    if (type->is_text)
        lengths = xml_required(in, "length");
    else if (in->format > 1 || base_is_number(type->base))
        lengths = xml_attribute(in, "length", NULL);
    if (in->error)
        return false;
    if (lengths)
        return read_extents(in, field, (char *)lengths);
    if (type->base == SHEAF_TYPE_STRUCT)
        return xml_fail(in, "the field %s is a struct, and so must be a list%s", field->name,
                        in->format > 1 ? " or have a length" : "");
    return true;
}

static bool read_type(xml_in *in, sheaf_field *field)
{
    field_type *type = &field->type;
    const char *name = xml_required(in, "type");
    type->is_text = in->format > 1 && text_equal(name, TYPE_TEXT);
    type->base = type->is_text ? SHEAF_TYPE_INT8 : base_named(name);
    if (!type->base)
        return xml_fail(in, "the field %s has the unknown type \"%s\"", field->name, name);
    if (type->base == SHEAF_TYPE_REF) {
        type->weak = xml_flag(in, "weak");
        type->target.name = xml_attribute(in, "target", "");
        type->target.module = xml_attribute(in, "target-module", "");
        type->target.vendor = xml_attribute(in, "target-vendor", "");
    }
    return read_form(in, field);
}

static void read_behind(xml_in *in, sheaf_field *field)
{
    const char *rest = field->behind = xml_attribute(in, "behind", "");
    size_t length;
    for (const char *word; !in->error && (word = words_next(&rest, &length));) {
        const char *at = memrchr(word, '@', length);
        size_t digits = at ? strspn(at + 1, "0123456789") : 0;
        if (digits == 0 || digits > 10 || at == word || at + 1 + digits != word + length)
            xml_fail(in, "behind is \"%.40s\", but must list classes with versions, such as Part@1", field->behind);
    }
}

static void read_range(xml_in *in, sheaf_field *field)
{
    field_notes *notes = &field->notes;
    const char *min = xml_attribute(in, "min", NULL), *max = xml_attribute(in, "max", NULL);
    if (min)
        number_read(in, "the min of", field->name, min, SHEAF_TYPE_DOUBLE, &notes->min);
    if (max)
        number_read(in, "the max of", field->name, max, SHEAF_TYPE_DOUBLE, &notes->max);
    if (!(notes->min <= notes->max))
        xml_fail(in, "no number lies between the min and the max of the field %s", field->name);
}

static void read_notes(xml_in *in, sheaf_field *field)
{
    field_notes *notes = &field->notes;
    if (holds_text(&field->type) || holds_numbers(&field->type))
        notes->initial_text = xml_attribute(in, "initial", "");
    if (field->type.is_text && strlen(notes->initial_text) > field->type.length)
        xml_fail(in, "the initial text of %s is longer than its %u bytes", field->name, field->type.length);
    read_range(in, field);
    notes->unit = xml_attribute(in, "unit", "");
    notes->numbers = xml_attribute(in, "numbers", "");
    notes->owns = xml_flag(in, "owns");
    notes->positional = xml_flag(in, "positional");
    if ((notes->owns || notes->positional) && field->type.base != SHEAF_TYPE_REF)
        xml_fail(in, "the field %s holds no references, and so can neither own nor be positional", field->name);
    notes->hidden = xml_flag(in, "hidden");
    notes->read_only = xml_flag(in, "read-only");
    notes->title = xml_attribute(in, "title", "");
    notes->description = xml_attribute(in, "description", "");
}

bool field_read_attributes(xml_in *in, sheaf_field *field)
{
    field->was = xml_attribute(in, "was", "");
    if (!read_type(in, field))
        return false;
    if (in->format > 1 && xml_has_more_attributes(in)) {
        field->version = (unsigned)xml_positive(in, "version", UINT_MAX);
        read_behind(in, field);
        field->unset = xml_flag(in, "unset");
        field->is_removed = xml_flag(in, "removed");
        read_notes(in, field);
    }
    return !in->error;
}

bool field_read_initial(xml_in *in, const hash_map *choice_names, sheaf_field *field)
{
    char *text = (char *)field->notes.initial_text;
    if (!text[0] || !holds_numbers(&field->type))
        return true;
    field->notes.initial_text = "";
    uint64_t value = 0;
    if (field->type.choices)
        choice_read(in, choice_names, field, text, &value);
    else
        number_read(in, "the initial value of", field->name, text, field->type.base, &value);
    if (!in->error && !number_store(value_load(field->type.base, &value), SHEAF_TYPE_DOUBLE, &field->notes.initial))
        return xml_fail(in, "the initial value of %s has more digits than a double holds", field->name);
    return !in->error;
}
