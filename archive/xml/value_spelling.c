/* One value of any type as a text for people. Numbers are spelt as in the text form. */
#include "archive/xml/xml_number.h"
#include "base/error.h"
#include "catalog/shape.h"
#include "object/number.h"

#include <sheaf/value.h>

#include <inttypes.h>
#include <string.h>

/* With an index, the path to a text leads to one of its bytes. */
static bool is_words(const sheaf_field *field, const char *path)
{
    if (sheaf_field_is_text(field))
        return path[strlen(path) - 1] != ']';
    return sheaf_field_type(field) == SHEAF_TYPE_STRING || sheaf_field_enum_name(field);
}

char *sheaf_get_as_text(const void *object, const char *path, sheaf_error **error)
{
    const sheaf_field *field = sheaf_field_at(object, path, error);
    if (!field)
        return NULL;
    if (is_words(field, path))
        return sheaf_get_text(object, path, error);
    sheaf_value value;
    if (!sheaf_get(object, path, &value, error))
        return NULL;

    buffer out = {.allocator = &system_allocator};
    if (sheaf_field_type(field) == SHEAF_TYPE_FLOAT)
        number_print(&out, SHEAF_TYPE_FLOAT, &(float){(float)value.as.real});
    else if (value.type != SHEAF_TYPE_REF)
        number_print(&out, value.type, &value.as);
    else if (value.as.object)
        buffer_printf(&out, "#%" PRIu64, sheaf_id(value.as.object));
    else
        buffer_puts(&out, "");
    if (out.failed) {
        buffer_free(&out);
        fail_memory(error);
    }
    return out.bytes;
}

static bool refuse(const void *object, const char *path, const char *text, const char *wanted, sheaf_error **error)
{
    return fail(error, SHEAF_ERROR_TYPE, "%s.%s takes %s, and not \"%s\"", sheaf_shape_name(sheaf_shape_of(object)),
                path, wanted, text);
}

static bool set_reference(void *object, const char *path, const char *text, sheaf_error **error)
{
    if (!*text)
        return sheaf_set(object, path, sheaf_ref(NULL), error);
    uint64_t id;
    bool is_id = *text == '#' && xml_parse_natural(text + 1, &id) == NUMBER_OK;
    void *target = is_id ? sheaf_doc_find(sheaf_doc_of(object), id) : NULL;
    if (!target)
        return refuse(object, path, text, "# and the id of an object, or nothing", error);
    return sheaf_set(object, path, sheaf_ref(target), error);
}

static bool set_number(void *object, const char *path, const char *text, sheaf_type type, sheaf_error **error)
{
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    if (!c_locale)
        return fail_memory(error);
    uint64_t bits = 0;
    number_status status = number_parse(text, type, c_locale, &bits);
    freelocale(c_locale);
    if (status == NUMBER_MALFORMED)
        return refuse(object, path, text, number_how_to_write(type), error);
    if (status != NUMBER_OK)
        return refuse(object, path, text, "a number that its type can hold", error);
    return sheaf_set(object, path, value_load(type, &bits), error);
}

bool sheaf_set_from_text(void *object, const char *path, const char *text, sheaf_error **error)
{
    const sheaf_field *field = sheaf_field_at(object, path, error);
    if (!field)
        return false;
    sheaf_type type = sheaf_field_type(field);
    if (type == SHEAF_TYPE_REF)
        return set_reference(object, path, text, error);
    if (base_is_number(type) && !is_words(field, path))
        return set_number(object, path, text, type, error);
    return sheaf_set(object, path, sheaf_string(text), error);
}
