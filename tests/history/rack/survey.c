#include "tests/history/rack/survey.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct surveyor {
    const void *object;
    FILE *out;            /* or NULL */
    object_list *reached; /* likewise */
} surveyor;

static void reach(object_list *reached, void *object)
{
    for (size_t i = 0; i < reached->count; i++)
        if (reached->items[i] == object)
            return;
    assert_true(reached->count < MOST_OBJECTS);
    reached->items[reached->count++] = object;
}

/* A carried member of a list that is out of step cannot be read. */
static void survey_value(const surveyor *survey, const sheaf_field *field, const char *path)
{
    sheaf_value value;
    if (!survey->out && sheaf_field_type(field) != SHEAF_TYPE_REF)
        return;
    if (!sheaf_get(survey->object, path, &value, NULL))
        value = sheaf_string("(cannot be read)");
    if (value.type == SHEAF_TYPE_REF && value.as.object && survey->reached && !sheaf_field_is_weak(field))
        reach(survey->reached, value.as.object);
    if (!survey->out)
        return;
    if (sheaf_field_choice_count(field) > 0) {
        char *name = sheaf_get_text(survey->object, path, NULL);
        fprintf(survey->out, " %s=%s", path, name);
        sheaf_free(name);
    } else if (value.type == SHEAF_TYPE_REF) {
        fprintf(survey->out, " %s=%" PRIu64, path, sheaf_id(value.as.object));
    } else if (value.type == SHEAF_TYPE_STRING) {
        fprintf(survey->out, " %s=%s", path, value.as.string ? value.as.string : "(null)");
    } else if (value.type == SHEAF_TYPE_DOUBLE) {
        fprintf(survey->out, " %s=%g", path, value.as.real);
    } else {
        fprintf(survey->out, " %s=%" PRId64, path, value.as.integer);
    }
}

static void survey_field(const surveyor *survey, const sheaf_field *field, const char *prefix)
{
    char path[PATH_SIZE];
    size_t length = (size_t)snprintf(path, sizeof path, "%s%s", prefix, sheaf_field_name(field)), count = 0;
    if (sheaf_field_form(field) == SHEAF_FORM_SINGLE) {
        survey_value(survey, field, path);
        return;
    }
    const sheaf_shape *items = sheaf_field_items(field);
    assert_true(sheaf_get_count(survey->object, path, &count, NULL));
    for (size_t i = 0; i < count; i++) {
        snprintf(path + length, sizeof path - length, items ? "[%zu]." : "[%zu]", i);
        if (!items)
            survey_value(survey, field, path);
        for (size_t k = 0; items && k < sheaf_shape_field_count(items); k++)
            survey_field(survey, sheaf_shape_field(items, k), path);
    }
}

static void survey_object(const surveyor *survey)
{
    const sheaf_shape *shape = sheaf_shape_of(survey->object);
    for (size_t i = 0; i < sheaf_shape_field_count(shape); i++) {
        const sheaf_field *field = sheaf_shape_field(shape, i);
        int64_t spare;
        /* Only the first release has this one, and saves its default where the others save nothing. */
        if (strcmp(sheaf_field_name(field), "spare") == 0 && sheaf_get_int(survey->object, "spare", &spare, NULL) &&
            spare == 0)
            continue;
        survey_field(survey, field, "");
    }
}

void list_reached(sheaf_doc *doc, object_list *reached)
{
    reached->count = 0;
    reach(reached, sheaf_doc_root(doc));
    for (size_t i = 0; i < reached->count; i++)
        survey_object(&(surveyor){reached->items[i], .reached = reached});
}

char *field_text(const void *object, const sheaf_field *field)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    survey_field(&(surveyor){object, .out = out}, field, "");
    fclose(out);
    return text;
}

static void print_attachment(const sheaf_attachment *attachment, FILE *out)
{
    sheaf_error *error = NULL;
    const sheaf_mapping *mapping = sheaf_attachment_map(attachment, &error);
    assert_ok(mapping);
    fprintf(out, " holds %.*s", (int)mapping->size, (const char *)mapping->bytes);
    sheaf_mapping_free(mapping);
}

char *document_text(sheaf_doc *doc)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    object_list reached = {{sheaf_doc_root(doc)}, .count = 1};
    for (size_t i = 0; i < reached.count; i++) {
        const void *object = reached.items[i];
        const char *name = sheaf_shape_name(sheaf_shape_of(object));
        fprintf(out, "%s %" PRIu64, name, sheaf_id(object));
        survey_object(&(surveyor){object, out, &reached});
        if (strcmp(name, "sheaf_attachment") == 0)
            print_attachment(object, out);
        fputc('\n', out);
    }
    fclose(out);
    return text;
}
