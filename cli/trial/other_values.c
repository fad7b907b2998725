#include "cli/trial/other_values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NEW_ITEMS = 2,
    MOST_ITEMS = 16 /* of one list or array */
};

static void set_other_choice(void *object, const char *path, const sheaf_field *field)
{
    int64_t now = 0;
    sheaf_get_int(object, path, &now, NULL);
    const sheaf_choice *choice;
    for (size_t i = 0; (choice = sheaf_field_choice(field, i)); i++)
        if (choice->value != now && sheaf_set(object, path, sheaf_string(choice->name), NULL))
            return;
}

static void set_other_number(void *object, const char *path, const sheaf_field *field)
{
    double now = 0, min, max;
    sheaf_get_double(object, path, &now, NULL);
    sheaf_field_range(field, &min, &max);
    const double candidates[] = {now + 0.5, now + 1, now - 0.5, now - 1, min, max, 1};
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        double number = candidates[i];
        if (isfinite(number) && number != now && number >= min && number <= max &&
            sheaf_set(object, path, sheaf_double(number), NULL))
            return;
    }
}

static void set_other_value(void *object, const char *path, const sheaf_field *field, void *target)
{
    sheaf_value now;
    if (!sheaf_get(object, path, &now, NULL))
        return;
    if (sheaf_field_choice_count(field) > 0)
        set_other_choice(object, path, field);
    else if (now.type == SHEAF_TYPE_BOOL)
        sheaf_set(object, path, sheaf_bool(!now.as.boolean), NULL);
    else if (now.type == SHEAF_TYPE_STRING)
        sheaf_set(object, path, sheaf_string(now.as.string && strcmp(now.as.string, "x") == 0 ? "y" : "x"), NULL);
    else if (now.type == SHEAF_TYPE_REF)
        sheaf_set(object, path, sheaf_ref(target), NULL);
    else
        set_other_number(object, path, field);
}

static void vary_field(void *object, const char *before, const char *separator, const sheaf_field *field, void *target);

static void vary_item(void *object, const char *list, size_t index, const sheaf_field *field, void *target)
{
    char *path;
    if (asprintf(&path, "%s[%zu]", list, index) < 0)
        return;
    const sheaf_shape *items = sheaf_field_items(field);
    if (!items)
        set_other_value(object, path, field, target);
    for (size_t i = 0; items && i < sheaf_shape_field_count(items); i++)
        vary_field(object, path, ".", sheaf_shape_field(items, i), target);
    free(path);
}

static void vary_field(void *object, const char *before, const char *separator, const sheaf_field *field, void *target)
{
    char *path;
    if ((sheaf_field_type(field) == SHEAF_TYPE_REF && !target) ||
        asprintf(&path, "%s%s%s", before, separator, sheaf_field_name(field)) < 0)
        return;
    size_t count = 0;
    if (sheaf_field_form(field) == SHEAF_FORM_SINGLE || sheaf_field_is_text(field))
        set_other_value(object, path, field, target);
    else if (sheaf_get_count(object, path, &count, NULL) && count == 0 &&
             sheaf_set_count(object, path, NEW_ITEMS, NULL))
        count = NEW_ITEMS;
    for (size_t i = 0; i < count; i++)
        if (i < MOST_ITEMS || i == count - 1)
            vary_item(object, path, i, field, target);
    free(path);
}

void give_other_values(void *object, const sheaf_field *field, void *target)
{
    vary_field(object, sheaf_field_owner(field), "::", field, target);
}
