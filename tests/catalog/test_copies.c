/* Which copy of a module serves, and who the host is. */
#include "tests/catalog/fixtures.h"

TEST(the_first_folder_that_can_serve_wins_and_in_it_the_newest)
{
    install("a/Fuel-1.9.so", "example.org/Fuel 1.9.0", PLAIN(Pump, ));
    install("a/Fuel-1.10.so", "example.org/Fuel 1.10.0", PLAIN(Pump, ));
    install("b/Fuel.so", "example.org/Fuel 2.0.0", PLAIN(Pump, .version = 2) PLAIN(Tank, ));
    save_with("first", "a", "Pump");
    save_with("second", "b", "Pump");
    save_with("tank", "a b", "Tank");
    assert_string_equal(outcome_of(runtime_in("a b"), "first", 0), "Pump:ok | a/Fuel-1.10.so");
    assert_string_equal(outcome_of(runtime_in("b a"), "first", 0), "Pump:ok | b/Fuel.so");
    assert_string_equal(outcome_of(runtime_in("a b"), "second", 0), "Pump:ok | b/Fuel.so");
    assert_string_equal(outcome_of(runtime_in("a b"), "tank", 0), "Tank:ok | b/Fuel.so");
    assert_contains(words_on("a", "tank"), "Fuel 1.10.0 is installed, and has no Tank");

    assert_string_equal(outcome_of(runtime_in("b a"), "first", SHEAF_OPEN_EXACT), "Pump:ok | a/Fuel-1.10.so");
    assert_string_equal(outcome_of(runtime_in("b"), "first", SHEAF_OPEN_EXACT), "Pump:missing");

    sheaf_catalog *catalog = catalog_in("a b");
    assert_string_equal(sheaf_catalog_module(catalog, "Fuel", NULL)->path, "a/Fuel-1.10.so");
    assert_string_equal(findings_text(sheaf_catalog_conflicts(catalog, NULL)), "");
    sheaf_catalog_unref(catalog);
}

#define BASE "typedef struct Base { int size; } Base; SHEAF_SHARED(Base, .from = \"example.org/Bases\");"
#define SUB "typedef struct Sub { Base base; } Sub; SHEAF_CLASS(Sub, .super = \"Base\");"

TEST(only_the_module_at_fault_gives_up_its_best_copy)
{
    install("a/Bases.so", "example.org/Bases 1.0.0", PLAIN(Base, ));
    install("b/Bases.so", "example.org/Bases 2.0.0", PLAIN(Base, .version = 2));
    install("a/Subs.so", "example.org/Subs 1.0.0", BASE SUB);
    must_run("cp a/Subs.so b/");
    save_with("doc", "b", "Sub");
    assert_string_equal(outcome_of(runtime_in("a b"), "doc", 0), "Sub:ok | b/Bases.so a/Subs.so");
}

TEST(a_shared_class_may_gain_fields_in_the_space_that_it_reserved)
{
    const char *base =
        "typedef struct Base { int size, spare; } Base; SHEAF_SHARED(Base, .from = \"example.org/Bases\");";
    install("m/Bases.so", "example.org/Bases 1.0.0", format("%s SHEAF_CLASS(Base);", base));
    install("m/Subs.so", "example.org/Subs 1.0.0", format("%s" SUB, base));
    save_with("doc", "m", "Sub");
    install("m/Bases.so", "example.org/Bases 1.1.0", format("%s SHEAF_CLASS(Base); SHEAF_FIELD(Base, spare);", base));
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Sub:ok | m/Bases.so m/Subs.so");
}

TEST(a_copy_that_cannot_load_gives_way)
{
    install("a/Fuel.so", "example.org/Fuel 2.0.0",
            PLAIN(Pump, ) "typedef struct Gone { int x; } Gone; static const Gone *gone; SHEAF_IMPORT(Gone, gone);");
    install("b/Fuel.so", "example.org/Fuel 1.0.0", PLAIN(Pump, ));
    save_with("doc", "a b", "Pump");
    assert_string_equal(outcome_of(runtime_in("a b"), "doc", 0), "Pump:ok | b/Fuel.so");
    assert_string_equal(classes_in("a b", (sheaf_class_filter){0}), "Pump");
}

static const char *checked_by_a_tool(const char *folders, const char *executable)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_in("");
    sheaf_manifest *manifest = sheaf_manifest_read(runtime, "doc", &error);
    sheaf_search *search = search_in(folders);
    assert_ok(manifest && sheaf_search_set_host_file(search, executable, &error));
    sheaf_catalog *catalog = sheaf_search_scan(search, &error);
    sheaf_report *report = sheaf_catalog_check(catalog, manifest, NULL, 0, &error);
    assert_ok(report);
    const char *summary =
        format("%s, Shelf:%s", summary_of(report), sheaf_status_name(entry_for(report, "Shelf")->status));
    sheaf_report_free(report);
    sheaf_catalog_unref(catalog);
    sheaf_search_free(search);
    sheaf_manifest_free(manifest);
    sheaf_runtime_unref(runtime);
    return summary;
}

TEST(a_tool_reads_the_host_or_takes_it_as_present)
{
    install("m/Cosworth.so", "cw.example/Cosworth 1.0.0",
            PART A_PART(Piston, ) "typedef struct Tools { int count; } Tools; static const Tools *tools;"
                                  "SHEAF_IMPORT(Tools, tools, .from = \"example.org/Shop\");");
    save_with("doc", "m", "Piston Part");
    assert_string_equal(checked_by_a_tool("m", NULL), "Part:ok Piston:ok | m/Cosworth.so, Shelf:ok");
    assert_string_equal(checked_by_a_tool("", NULL), "Part:ok Piston:missing, Shelf:ok");
    assert_string_equal(checked_by_a_tool("m", "/proc/self/exe"), "Part:ok Piston:ok | m/Cosworth.so, Shelf:ok");

    write_text("linked.c", "#include <sheaf/module.h>\n" PART A_PART(
                               Piston, ) "SHEAF_MODULE(Cosworth, .version = \"1.0.0\", .vendor = \"cw.example\");");
    must_run("%s -c -I'%s/include' -DSHEAF_SECTION=Cosworth linked.c", TEST_CC, SOURCE_DIR);
    write_text("host.c", "#include <sheaf/module.h>\n" PART "SHEAF_CLASS(Part); int main(void) { return 0; }"
                         "SHEAF_MODULE(Shop, .version = \"0.9.0\", .vendor = \"example.org\");");
    must_run("%s -I'%s/include' host.c linked.o -o host", TEST_CC, SOURCE_DIR);
    assert_string_equal(checked_by_a_tool("m", "host"), "Part:ok Piston:ok, Shelf:missing");

    sheaf_error *error = NULL;
    sheaf_search *search = search_in("");
    assert_fails(sheaf_search_set_host_file(search, "/bin/sh", &error), SHEAF_ERROR_FOREIGN, "not a Sheaf application");
    assert_fails(sheaf_search_set_host_file(search, "absent", &error), SHEAF_ERROR_SYSTEM, "cannot read absent");
    sheaf_search_free(search);
}

TEST(versions_are_ordered_by_their_numbers)
{
    const char *rising[] = {"0.9", "1.0.0-beta.2", "1.0.0-beta.10", "1.0.0", "1.2.0", "1.10.0", "10"};
    for (size_t i = 0; i < sizeof rising / sizeof *rising; i++) {
        for (size_t k = 0; k < sizeof rising / sizeof *rising; k++) {
            int order = sheaf_version_compare(rising[i], rising[k]);
            assert_int_equal((order > 0) - (order < 0), (i > k) - (i < k));
        }
    }
    assert_int_equal(sheaf_version_compare("1.2", "1.2.0"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_first_folder_that_can_serve_wins_and_in_it_the_newest),
        SCRATCH_TEST(only_the_module_at_fault_gives_up_its_best_copy),
        SCRATCH_TEST(a_shared_class_may_gain_fields_in_the_space_that_it_reserved),
        SCRATCH_TEST(a_copy_that_cannot_load_gives_way),
        SCRATCH_TEST(a_tool_reads_the_host_or_takes_it_as_present),
        SCRATCH_TEST(versions_are_ordered_by_their_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
