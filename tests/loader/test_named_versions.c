/* "Module@1.2.0", in the library's calls and in commands. */
#include "tests/loader/host.h"

static void install_pumps(int major)
{
    const char *program = format("static int run(sheaf_module *m, int c, char **v) { return %d; }"
                                 "static const Sums sums = {0}; SHEAF_EXPORT(Sums, sums);",
                                 major);
    const char *options = format(".version = \"%d.2.0\", .vendor = \"me@example.org\", .run = run", major);
    build_module(format("modules/Pumps%d.so", major),
                 module_source("Pumps", options, format("%s %s", program, part_class("Pump", format("%d", major)))));
}

static int enter_with_versions(void **state)
{
    int status = enter_scratch(state);
    install_pumps(1);
    install_pumps(2);
    return status;
}

static const char *version_loaded_as(sheaf_runtime *runtime, const char *name)
{
    sheaf_error *error = NULL;
    sheaf_module *module = sheaf_runtime_load(runtime, name, &error);
    assert_ok(module);
    const char *version = format("%s", sheaf_module_description(module)->version);
    sheaf_module_release(module);
    return version;
}

TEST(one_version_is_loaded_and_unloaded)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = start();
    assert_string_equal(version_loaded_as(runtime, "me@example.org/Pumps"), "2.2.0");
    assert_false(sheaf_runtime_is_loaded(runtime, "Pumps@1.2.0"));
    assert_string_equal(version_loaded_as(runtime, "Pumps@1.2.0"), "1.2.0");
    assert_string_equal(version_loaded_as(runtime, "me@example.org/Pumps@1.2"), "1.2.0");
    assert_ok(sheaf_runtime_unload(runtime, "Pumps@2.2.0", NULL, &error));
    assert_true(sheaf_runtime_is_loaded(runtime, "Pumps@1.2.0") && !sheaf_runtime_is_loaded(runtime, "Pumps@2.2.0"));
    assert_fails(sheaf_runtime_load(runtime, "Pumps@1.3.0", &error), SHEAF_ERROR_NOT_FOUND,
                 "Pumps 1.3.0 is not installed, only 2.2.0, 1.2.0");
    assert_fails(sheaf_runtime_load(runtime, "Pumps@", &error), SHEAF_ERROR_NOT_FOUND, "is not installed");
    assert_fails(sheaf_runtime_load(runtime, "Fans@1.2.0", &error), SHEAF_ERROR_NOT_FOUND, "no module Fans@1.2.0");
    sheaf_runtime_unref(runtime);
}

TEST(a_class_is_named_with_its_modules_version)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = start();
    sheaf_doc *doc = chain_of(runtime, "Pumps@1.2.0/Pump Pump");
    assert_int_equal(root_power(doc), 1);
    assert_int_equal(power_of(((Part *)sheaf_doc_root(doc))->next), 1);
    assert_fails(sheaf_new(doc, "Pumps@2.2.0/Pump", &error), SHEAF_ERROR_UNRESOLVED, "Pumps 1.2.0 is in use here");
    assert_ok(sheaf_doc_save(doc, "doc", SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);
    doc = sheaf_doc_open(runtime, "doc", "Pumps@2.2.0/Pump", 0, &error);
    assert_ok(doc);
    sheaf_doc_close(doc);
    assert_null(sheaf_doc_open(runtime, "doc", "Pumps@3.0.0/Pump", 0, NULL));
    sheaf_runtime_unref(runtime);
}

TEST(a_preferred_version_serves_documents)
{
    sheaf_error *error = NULL;
    save_chain("doc", "Pump");
    sheaf_runtime *runtime = start();
    assert_ok(sheaf_runtime_prefer(runtime, "Pumps@1.2.0", &error));
    sheaf_doc *doc = sheaf_doc_open(runtime, "doc", NULL, 0, &error);
    assert_ok(doc);
    assert_int_equal(root_power(doc), 1);
    assert_string_equal(version_loaded_as(runtime, "Pumps@2.2.0"), "2.2.0");
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(a_rule_for_imports_admits_one_version)
{
    sheaf_error *error = NULL;
    install("User", "", "static const Sums *sums; SHEAF_IMPORT(Sums, sums);");
    sheaf_runtime *runtime = start();
    assert_ok(sheaf_runtime_set_imports(runtime, "modules", "me@example.org/Pumps@1.2.0:Sums", &error));
    version_loaded_as(runtime, "User");
    assert_true(sheaf_runtime_is_loaded(runtime, "Pumps@1.2.0") && !sheaf_runtime_is_loaded(runtime, "Pumps@2.2.0"));
    sheaf_runtime_unref(runtime);
}

TEST(commands_take_a_version)
{
    save_chain("doc", "Pump");
    assert_int_equal(run("sheaf run -M modules Pumps@1.2.0").status, 1);
    assert_int_equal(run("sheaf run -M modules Pumps").status, 2);
    assert_contains(must_run("sheaf describe -M modules me@example.org/Pumps@1.2.0"), "modules/Pumps1.so");
    assert_contains(must_run("sheaf doctor --json -M modules Pumps@1.2.0"), "modules/Pumps1.so");
    assert_contains(run("sheaf compat -M modules Pumps@1.2.0 Pumps@2.2.0").output, "2.2.0 does not stand in for 1.2.0");
    const char *checked = must_run("sheaf check -M modules --prefer Pumps@1.2.0 doc");
    assert_contains(checked, "modules/Pumps1.so");
    assert_lacks(checked, "warning");
    assert_contains(run("sheaf describe -M modules Pumps@3.0.0").output, "Pumps 3.0.0 is not installed, only 2.2.0");
    assert_contains(run("sheaf describe -M modules Pump@1.2.0").output, "\"Pumps\"");
    assert_contains(must_run("cp modules/Pumps1.so Pumps@2.2.0.so && sheaf describe Pumps@2.2.0.so"), "1.2.0");
}

#define VERSIONS_TEST(function) cmocka_unit_test_setup_teardown(function, enter_with_versions, leave_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {
        VERSIONS_TEST(one_version_is_loaded_and_unloaded),
        VERSIONS_TEST(a_class_is_named_with_its_modules_version),
        VERSIONS_TEST(a_preferred_version_serves_documents),
        VERSIONS_TEST(a_rule_for_imports_admits_one_version),
        VERSIONS_TEST(commands_take_a_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
