/* What a module that is not installed could supply, and the names that it answers to. */
#include "tests/catalog/fixtures.h"

#define FUEL "example.org/Fuel 1.0.0"
#define SHARED_PUMP(number) "SHEAF_SHARED(Pump, .from = \"example.org/Fuel\", .layout = " #number ");"
#define API "typedef struct Api { int a; } Api; SHEAF_SHARED(Api, .from = \"example.org/Fuel\");"
#define EXPORT API "static const Api api; SHEAF_EXPORT(Api, api);"

/* Describes a module by its class list alone. */
static const sheaf_module_info *parsed(const char *identity, const char *declarations)
{
    install("next.so", identity, declarations);
    sheaf_error *error = NULL;
    size_t size;
    void *records = sheaf_class_list_read("next.so", &size, &error);
    assert_ok(records);
    const sheaf_module_info *module = sheaf_module_info_parse(records, size, &error);
    sheaf_free(records);
    assert_ok(module);
    return module;
}

static sheaf_fit fit_for_last_declaration(const sheaf_module_info *user, const char *identity, const char *declarations)
{
    const sheaf_module_info *module = parsed(identity, declarations);
    sheaf_fit fit = sheaf_fit_for_declaration(module, user, user->declaration_count - 1);
    assert_int_equal(sheaf_fit_for_declaration(module, user, user->declaration_count), SHEAF_FIT_NONE);
    sheaf_module_info_unref(module);
    return fit;
}

static sheaf_fit fit_for_class(const sheaf_shape *shape, const char *identity, const char *declarations)
{
    const sheaf_module_info *module = parsed(identity, declarations);
    sheaf_fit fit = sheaf_fit_for_shape(module, shape, 0);
    assert_int_equal(sheaf_fit_for_shape(module, shape, 1), SHEAF_FIT_NONE);
    sheaf_module_info_unref(module);
    return fit;
}

TEST(records_alone_make_a_description)
{
    const sheaf_module_info *module = parsed("example.org/labs/Fuel 1.0.0", PLAIN(Pump, ));
    assert_string_equal(module->classes[0]->full_name, "example.org/labs/Fuel/Pump");
    assert_string_equal(module->path, "");
    assert_true(sheaf_module_info_is_named(module, "Fuel"));
    assert_true(sheaf_module_info_is_named(module, "example.org/labs/Fuel"));
    assert_false(sheaf_module_info_is_named(module, "labs/Fuel"));
    assert_false(sheaf_module_info_is_named(module, ""));
    sheaf_module_info_unref(module);
    sheaf_error *error = NULL;
    assert_fails(sheaf_module_info_parse("", 0, &error), SHEAF_ERROR_FOREIGN, "it has no SHEAF_MODULE");
}

TEST(a_table_needs_its_module_or_an_heir_and_its_version)
{
    const sheaf_module_info *user =
        parsed("example.org/User 1.0.0", API "static const Api *api; SHEAF_IMPORT(Api, api, .version = \"1.1.0\");");
    assert_int_equal(fit_for_last_declaration(user, "example.org/Fuel 1.2.0", EXPORT), SHEAF_FIT_NAMED);
    assert_int_equal(fit_for_last_declaration(user, FUEL, EXPORT), SHEAF_FIT_NONE);
    assert_int_equal(fit_for_last_declaration(user, "b.example/Gas 1.2.0 .was = \"example.org/Fuel\"", EXPORT),
                     SHEAF_FIT_HEIR);
    assert_int_equal(fit_for_last_declaration(user, "example.org/Gas 1.2.0", EXPORT), SHEAF_FIT_NONE);
    sheaf_module_info_unref(user);
}

TEST(a_superclass_needs_its_layout)
{
    const sheaf_module_info *user =
        parsed("example.org/User 1.0.0", "typedef struct Pump { int size; } Pump;" SHARED_PUMP(2));
    assert_int_equal(fit_for_last_declaration(user, FUEL, PLAIN(Pump, ) SHARED_PUMP(2)), SHEAF_FIT_NAMED);
    assert_int_equal(fit_for_last_declaration(user, FUEL, PLAIN(Pump, ) SHARED_PUMP(1)), SHEAF_FIT_NONE);
    assert_int_equal(fit_for_last_declaration(user, "example.org/Gas 1.0.0", PLAIN(Pump, )), SHEAF_FIT_SAME_VENDOR);
    sheaf_module_info_unref(user);
}

TEST(a_recorded_class_needs_its_version_under_any_of_its_names)
{
    const sheaf_module_info *saver = parsed(FUEL, PLAIN(Pump, .version = 2));
    const sheaf_shape *shape = saver->classes[0]->own;
    assert_int_equal(fit_for_class(shape, FUEL, PLAIN(Feeder, .version = 3, .was = "Pump")), SHEAF_FIT_NAMED);
    assert_int_equal(fit_for_class(shape, FUEL, PLAIN(Pump, )), SHEAF_FIT_NONE);
    assert_int_equal(fit_for_class(shape, "b.example/Gas 1.0.0 .was = \"example.org/Fuel\"", PLAIN(Pump, .version = 2)),
                     SHEAF_FIT_HEIR);
    assert_int_equal(fit_for_class(shape, "b.example/Fuel 1.0.0", PLAIN(Pump, .version = 2)), SHEAF_FIT_NONE);
    sheaf_module_info_unref(saver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(records_alone_make_a_description),
        SCRATCH_TEST(a_table_needs_its_module_or_an_heir_and_its_version),
        SCRATCH_TEST(a_superclass_needs_its_layout),
        SCRATCH_TEST(a_recorded_class_needs_its_version_under_any_of_its_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
