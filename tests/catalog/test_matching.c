/* Which field takes a stored value, once fields have moved between the classes of an ancestry. */
#include "tests/catalog/fixtures.h"

/* Saves a Pump whose superclass Base has a field `size` of 7. Its own member `size`, of 9, is a field only if
 * `declarations` make it one. */
static void save_a_pump(const char *declarations)
{
    install("old/Fuel.so", "example.org/Fuel 1.0.0",
            format(SOURCE(typedef struct Base { int size; } Base;
                          typedef struct Pump { Base base; int size; } Pump;
                          static bool init(void *self, sheaf_error **error)
                          { *(Pump *)self = (Pump){{7}, 9}; return true; }
                          SHEAF_CLASS(Base); SHEAF_FIELD(Base, size);
                          SHEAF_CLASS(Pump, .super = "Base", .init = init); %s),
                   declarations));
    save_with("doc", "old", "Pump");
}

/* Its Pump's only field `size` is that of a new superclass. */
static sheaf_runtime *runtime_with_a_new_superclass(void)
{
    install("new/Fuel.so", "example.org/Fuel 2.0.0",
            PLAIN(Machine, ) "typedef struct Pump { Machine machine; } Pump; SHEAF_CLASS(Pump, .super = \"Machine\");");
    return runtime_in("new");
}

static int size_in_a_new_superclass(void)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_with_a_new_superclass();
    sheaf_doc *doc = sheaf_doc_open(runtime, "doc", NULL, 0, &error);
    assert_ok(doc);
    int size = -1;
    for (void *object = NULL; (object = sheaf_doc_next(doc, object));)
        if (strcmp(sheaf_shape_name(sheaf_shape_of(object)), "Pump") == 0)
            size = *(int *)object;
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    return size;
}

TEST(a_field_follows_its_name_to_another_class)
{
    save_a_pump("");
    assert_int_equal(size_in_a_new_superclass(), 7);
}

TEST(of_two_fields_with_one_name_neither_moves)
{
    save_a_pump("SHEAF_FIELD(Pump, size);");
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_with_a_new_superclass();
    assert_fails(sheaf_doc_open(runtime, "doc", NULL, 0, &error), SHEAF_ERROR_UNRESOLVED, "two fields of that name");
    sheaf_runtime_unref(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_field_follows_its_name_to_another_class),
        SCRATCH_TEST(of_two_fields_with_one_name_neither_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
