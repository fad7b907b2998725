/* Each allocation fails in turn. */
#include "tests/catalog/fixtures.h"

static bool use_a_catalog(sheaf_catalog *catalog, const sheaf_manifest *manifest, sheaf_error **error)
{
    sheaf_report *report = sheaf_catalog_check(catalog, manifest, NULL, 0, error);
    if (report)
        assert_string_equal(summary_of(report), "Hose:conflict Pump:ok Tank:moved | b/Fuel.module b/Tanks.so");
    sheaf_report_free(report);
    const sheaf_class_info **classes =
        sheaf_catalog_classes(catalog, &(sheaf_class_filter){.subclass_of = "Part"}, error);
    if (classes)
        assert_string_equal(classes[0]->name, "Pump");
    free(classes);
    sheaf_findings *findings = sheaf_catalog_conflicts(catalog, error);
    if (findings)
        assert_contains(findings_text(findings), "class-clash: the class Hose");
    const sheaf_module_info *fuel = sheaf_catalog_module(catalog, "Fuel", error);
    if (fuel) {
        sheaf_findings_free(sheaf_compat_module(catalog, fuel, fuel, error));
        sheaf_findings_free(sheaf_compat_manifest(catalog, manifest, fuel, error));
    }
    return !*error;
}

TEST(the_answer_is_right_or_an_error_and_nothing_leaks)
{
    const char *pump = PART
        "typedef struct Point { int x; Part *to; } Point; SHEAF_STRUCT(Point); SHEAF_FIELD(Point, x, .was = \"h\");"
        "SHEAF_REF(Point, to, Part); typedef struct Pump { Part part; Point at; SHEAF_ARRAY(Point) path; } Pump;"
        "SHEAF_VALUE(Pump, at, Point); SHEAF_VALUES(Pump, path, Point);"
        "typedef struct Tools { int n; } Tools; static const Tools *tools; SHEAF_IMPORT(Tools, tools);";
    const char *second = format("%s SHEAF_CLASS(Pump, .super = \"Part\", .version = 2);", pump);
    install("old/Fuel.so", "example.org/Fuel 2.0.0", format("%s%s", second, PLAIN(Tank, ) PLAIN(Hose, )));
    save_with("doc", "old", "Pump Tank Hose");
    install("a/Fuel.so", "example.org/Fuel 1.0.0", format("%s SHEAF_CLASS(Pump, .super = \"Part\");", pump));
    install("b/Fuel.module/Fuel.so", "example.org/Fuel 3.0.0", second);
    install("b/Tanks.so", "example.org/Tanks 1.0.0", PLAIN(Tank, ) PLAIN(Hose, ));
    install("b/Hoses.so", "example.org/Hoses 1.0.0", PLAIN(Hose, ));
    sheaf_runtime *runtime = runtime_in("");
    sheaf_manifest *manifest = sheaf_manifest_read(runtime, "doc", NULL);
    for (long fail_at = 1, calls = 1; fail_at <= calls + 1; fail_at++) {
        counting_allocator counter = {.fail_at = fail_at};
        sheaf_allocator allocator = counting(&counter);
        sheaf_error *error = NULL;
        sheaf_search *search = sheaf_search_new("shop", &allocator, &error);
        bool ready = search && sheaf_search_add_path(search, "a", NULL, &error) &&
                     sheaf_search_add_path(search, "b", NULL, &error) &&
                     sheaf_search_prefer(search, "Nobody", &error) &&
                     sheaf_search_set_host_file(search, "/proc/self/exe", &error);
        sheaf_catalog *catalog = ready ? sheaf_search_scan(search, &error) : NULL;
        if (!catalog || !use_a_catalog(catalog, manifest, &error))
            assert_fails(false, SHEAF_ERROR_MEMORY, "out of memory");
        sheaf_catalog_unref(catalog);
        sheaf_search_free(search);
        assert_int_equal(counter.live, 0);
        calls = counter.calls;
    }
    sheaf_manifest_free(manifest);
    sheaf_runtime_unref(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_answer_is_right_or_an_error_and_nothing_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
