/* Editing and reading lists by path, in bulk. */
#include "tests/support/support.h"

#include <string.h>

#define CURVES(version_, member, declaration)                                                                  \
    "typedef struct Knot { float x; " member " } Knot;"                                                        \
    "typedef struct Curve { SHEAF_ARRAY(int16_t) levels; float cells[2][2]; SHEAF_ARRAY(Knot) knots; } Curve;" \
    "SHEAF_MODULE(Curves, .version = \"" version_ "\", .vendor = \"example.org\");"                            \
    "SHEAF_STRUCT(Knot); SHEAF_FIELD(Knot, x, .initial = 7);" declaration                                      \
    "SHEAF_CLASS(Curve); SHEAF_LIST(Curve, levels); SHEAF_FIELD(Curve, cells); SHEAF_VALUES(Curve, knots, Knot);"

#define EDIT(object, ...)                                                                                            \
    sheaf_edit_fields(object, (sheaf_edit[]){__VA_ARGS__}, sizeof((sheaf_edit[]){__VA_ARGS__}) / sizeof(sheaf_edit), \
                      &error)
#define INSERT(path_, index_, count_)                                      \
    {                                                                      \
        SHEAF_EDIT_INSERT, .path = path_, .index = index_, .count = count_ \
    }
#define REMOVE(path_, index_, count_)                                      \
    {                                                                      \
        SHEAF_EDIT_REMOVE, .path = path_, .index = index_, .count = count_ \
    }
#define SET(path_, number)                                        \
    {                                                             \
        SHEAF_EDIT_SET, .path = path_, .value = sheaf_int(number) \
    }
#define DOUBLES(path_, index_, count_, ...)                                                                   \
    {                                                                                                         \
        SHEAF_EDIT_NUMBERS, SHEAF_TYPE_DOUBLE, path_, .index = index_, .count = count_, .numbers = (double[]) \
        {                                                                                                     \
            __VA_ARGS__                                                                                       \
        }                                                                                                     \
    }

/* With a NULL path, a new one. */
static sheaf_doc *doc_with(const char *folder, const char *path)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = sheaf_runtime_new(NULL, &error);
    assert_ok(sheaf_runtime_add_path(runtime, folder, &error));
    sheaf_doc *doc = path ? sheaf_doc_open(runtime, path, NULL, 0, &error) : sheaf_doc_new(runtime, &error);
    assert_ok(doc);
    sheaf_runtime_unref(runtime);
    if (!path)
        sheaf_doc_set_root(doc, sheaf_new(doc, "Curve", &error));
    assert_ok(sheaf_doc_root(doc));
    return doc;
}

static const char *items_of(const void *curve, const char *list, const char *member)
{
    const char *text = "";
    int64_t number;
    for (int i = 0; sheaf_get_int(curve, format("%s[%d]%s", list, i, member), &number, NULL); i++)
        text = format("%s%d ", text, (int)number);
    return text;
}

TEST(numbers_are_inserted_set_and_read)
{
    sheaf_error *error = NULL;
    build_module("old/Curves.so", CURVES("1.0.0", "", ""));
    sheaf_doc *doc = doc_with("old", NULL);
    void *curve = sheaf_doc_root(doc);
    assert_ok(EDIT(curve, INSERT("levels", 0, 4), DOUBLES("levels", 0, 4, 1, 2, 3, -4), REMOVE("levels", 1, 1),
                   INSERT("levels", 2, 2), SET("levels[3]", 9), DOUBLES("cells", 1, 2, 0.1, 5)));
    assert_string_equal(items_of(curve, "levels", ""), "1 3 0 9 -4 ");

    sheaf_value value;
    const sheaf_field *field = sheaf_field_at(curve, "levels", &error);
    assert_true(sheaf_peek(curve, field, 4, &value));
    assert_int_equal(value.as.integer, -4);
    assert_false(sheaf_peek(curve, field, 5, &value));
    assert_false(sheaf_peek(sheaf_array_new(doc, &error), field, 0, &value));

    int16_t levels[2];
    float cells[4];
    assert_ok(sheaf_get_numbers(curve, "levels", 3, 2, levels, &error));
    assert_memory_equal(levels, ((int16_t[]){9, -4}), sizeof levels);
    assert_ok(sheaf_get_numbers(curve, "cells", 0, 4, cells, &error));
    assert_memory_equal(cells, ((float[]){0, 0.1F, 5, 0}), sizeof cells);
    assert_fails(sheaf_get_numbers(curve, "levels", 4, 2, levels, &error), SHEAF_ERROR_NOT_FOUND, "has 5 items");
    assert_fails(sheaf_get_numbers(curve, "knots", 0, 0, levels, &error), SHEAF_ERROR_TYPE, "has no numbers");

    assert_fails(EDIT(curve, REMOVE("levels", 0, 2), INSERT("levels", 1, 99), DOUBLES("levels", 0, 2, 8, 40000)),
                 SHEAF_ERROR_TYPE, "cannot hold that number");
    assert_fails(EDIT(curve, REMOVE("levels", 0, 1), REMOVE("levels", 1, SIZE_MAX)), SHEAF_ERROR_NOT_FOUND, "4 items");
    assert_fails(EDIT(curve, INSERT("levels", 6, 1)), SHEAF_ERROR_NOT_FOUND, "5 items");
    assert_fails(EDIT(curve, INSERT("levels", 0, SIZE_MAX)), SHEAF_ERROR_MEMORY, "memory");
    assert_fails(EDIT(curve, INSERT("cells", 0, 1)), SHEAF_ERROR_TYPE, "is no list");
    assert_fails(EDIT(curve, {SHEAF_EDIT_NUMBERS, SHEAF_TYPE_REF, .path = "levels"}), SHEAF_ERROR_USAGE, "number_type");
    assert_string_equal(items_of(curve, "levels", ""), "1 3 0 9 -4 ");
    sheaf_doc_close(doc);
}

TEST(items_keep_their_carried_members)
{
    sheaf_error *error = NULL;
    build_module("old/Curves.so", CURVES("1.0.0", "", ""));
    build_module("new/Curves.so", CURVES("1.1.0", "int bend;", "SHEAF_FIELD(Knot, bend);"));
    sheaf_doc *doc = doc_with("new", NULL);
    assert_ok(EDIT(sheaf_doc_root(doc), INSERT("knots", 0, 3), SET("knots[0].bend", 1), SET("knots[1].bend", 2),
                   SET("knots[2].bend", 3), SET("knots[2].x", 30)));
    assert_ok(sheaf_doc_save(doc, "curve", 0, &error));
    sheaf_doc_close(doc);

    doc = doc_with("old", "curve");
    void *curve = sheaf_doc_root(doc);
    assert_int_equal(sheaf_shape_field_count(sheaf_field_items(sheaf_field_at(curve, "knots[1]", &error))), 2);
    assert_true(sheaf_field_is_carried(sheaf_field_at(curve, "knots[1].bend", &error)));
    assert_string_equal(sheaf_field_name(sheaf_field_at(curve, "knots[1].x", &error)), "x");
    assert_fails(sheaf_field_at(curve, "knots[3].x", &error), SHEAF_ERROR_NOT_FOUND, "past the end");
    assert_fails(EDIT(curve, REMOVE("knots", 1, 1), SET("knots[0].y", 1)), SHEAF_ERROR_NOT_FOUND, "has no field");
    assert_ok(EDIT(curve, REMOVE("knots", 0, 1), INSERT("knots", 1, 1)));
    assert_ok(sheaf_doc_save(doc, "curve", 0, &error));
    sheaf_doc_close(doc);

    doc = doc_with("new", "curve");
    assert_string_equal(items_of(sheaf_doc_root(doc), "knots", ".bend"), "2 0 3 ");
    assert_string_equal(items_of(sheaf_doc_root(doc), "knots", ".x"), "7 7 30 ");
    sheaf_doc_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(numbers_are_inserted_set_and_read),
        SCRATCH_TEST(items_keep_their_carried_members),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
