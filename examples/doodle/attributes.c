/* Between the text of attributes and the fields of elements. What a field cannot hold exactly stays text. */
#include "app.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef char ValuePath[2 * SHEAF_NAME_SIZE];

/* How sheaf_get and sheaf_set name one number of a field: "width" or "points[3]". */
static const char *value_path(ValuePath path, const sheaf_field *field, size_t index)
{
    if (sheaf_field_form(field) == SHEAF_FORM_SINGLE)
        return sheaf_field_name(field);
    snprintf(path, sizeof(ValuePath), "%s[%zu]", sheaf_field_name(field), index);
    return path;
}

/* ---- Reading ---- */

static bool next_number(const char **text, size_t index, double *number)
{
    if (index > 0 && **text == ',')
        ++*text;
    return number_read(text, number);
}

/* 0 unless the text is numbers and nothing else. */
static size_t count_numbers(const char *text)
{
    size_t count = 0;
    for (double number; *text; count++)
        if (!next_number(&text, count, &number))
            return 0;
    return count;
}

static bool read_numbers(Element *element, const sheaf_field *field, const char *text)
{
    size_t count = count_numbers(text);
    bool ok = sheaf_field_form(field) == SHEAF_FORM_SINGLE
                  ? count == 1
                  : count > 0 && sheaf_set_count(element, sheaf_field_name(field), count, NULL);
    for (size_t i = 0; ok && i < count; i++) {
        ValuePath path;
        double number;
        ok = next_number(&text, i, &number) &&
             sheaf_set(element, value_path(path, field, i), sheaf_double(number), NULL);
    }
    return ok;
}

static bool read_typed(Element *element, const char *name, const char *value)
{
    const Notation *notation = SHEAF_AS(element, Notation);
    if (notation && strcmp(notation->attribute, name) == 0)
        return notation->read(element, value);
    const sheaf_field *field;
    for (size_t i = 0; (field = geometry_field(element, i)); i++)
        if (strcmp(sheaf_field_name(field), name) == 0)
            return read_numbers(element, field, value);
    return false;
}

/* The id in the next url(#id), which may have spaces and quotes inside its brackets. */
static const char *next_url_id(const char *text)
{
    for (; *text; text++) {
        if (strncasecmp(text, "url(", 4) != 0)
            continue;
        const char *inside = text + 4 + strspn(text + 4, DOODLE_SPACES "\"'");
        if (*inside == '#')
            return inside + 1;
    }
    return NULL;
}

static bool is_href(const char *name)
{
    const char *colon = strchr(name, ':');
    return strcmp(colon ? colon + 1 : name, "href") == 0;
}

/* Cuts the value at each id that it names. One that no element has stays text. */
static void read_references(Element *element, const char *name, const char *value, const sheaf_dictionary *ids)
{
    sheaf_doc *doc = sheaf_doc_of(element);
    const char *rest = value, *kept_name = sheaf_strdup(doc, name);
    bool is_link = is_href(name) && value[0] == '#';
    const char *id = is_link ? value + 1 : next_url_id(value);
    while (id) {
        size_t length = is_link ? strlen(id) : strcspn(id, DOODLE_SPACES "\"')");
        const char *key = sheaf_strndup(doc, id, length);
        Element *target = key ? sheaf_dictionary_get(ids, key) : NULL;
        if (target) {
            const char *before = sheaf_strndup(doc, rest, (size_t)(id - rest));
            SHEAF_APPEND(doc, element->attributes, (Attribute){kept_name, before, target});
            rest = id + length;
        }
        id = next_url_id(id + length);
    }
    if (*rest || rest == value)
        element_add_attribute(element, name, rest, NULL);
}

void attribute_read(Element *element, const char *name, const char *value, const sheaf_dictionary *ids)
{
    if (strcmp(name, "id") != 0 && !read_typed(element, name, value))
        read_references(element, name, value, ids);
}

/* ---- Writing ---- */

/* Values are put together here, one after another. */
typedef struct Writer {
    FILE *out;
    char *value;
    size_t length;
    attribute_fn *take;
    void *context;
} Writer;

static bool finish(Writer *writer, const char *name, bool even_if_empty)
{
    if (fputc('\0', writer->out) == EOF || fflush(writer->out) != 0 || ferror(writer->out))
        return false;
    bool ok = (!writer->value[0] && !even_if_empty) || writer->take(writer->context, name, writer->value);
    return fseek(writer->out, 0, SEEK_SET) == 0 && ok;
}

static bool write_texts(Writer *writer, const Element *element)
{
    for (size_t i = 0; i < element->attributes.count; i++) {
        const Attribute *piece = &element->attributes.items[i];
        fputs(piece->text ? piece->text : "", writer->out);
        fputs(piece->target && piece->target->id ? piece->target->id : "", writer->out);
        bool goes_on = i + 1 < element->attributes.count && strcmp(piece[1].name, piece->name) == 0;
        if (!goes_on && !finish(writer, piece->name, true))
            return false;
    }
    return true;
}

static bool write_numbers(Writer *writer, const Element *element, const sheaf_field *field)
{
    size_t count = 1;
    if (sheaf_field_form(field) == SHEAF_FORM_LIST)
        sheaf_get_count(element, sheaf_field_name(field), &count, NULL);
    for (size_t i = 0; i < count; i++) {
        ValuePath path;
        double number;
        if (sheaf_get_double(element, value_path(path, field, i), &number, NULL) && !isnan(number)) {
            fputs(i > 0 ? " " : "", writer->out);
            number_write(number, writer->out);
        }
    }
    return finish(writer, sheaf_field_name(field), false);
}

static bool write_typed(Writer *writer, const Element *element)
{
    const Notation *notation = SHEAF_AS(element, Notation);
    if (notation) {
        notation->write(element, writer->out);
        if (!finish(writer, notation->attribute, false))
            return false;
    }
    const sheaf_field *field;
    for (size_t i = 0; (field = geometry_field(element, i)); i++)
        if (!write_numbers(writer, element, field))
            return false;
    return true;
}

bool attributes_write(const Element *element, attribute_fn *take, void *context)
{
    Writer writer = {.take = take, .context = context};
    writer.out = open_memstream(&writer.value, &writer.length);
    if (!writer.out)
        return false;
    bool ok = (!element->id || take(context, "id", element->id)) && write_texts(&writer, element) &&
              write_typed(&writer, element);
    fclose(writer.out);
    free(writer.value);
    return ok;
}
