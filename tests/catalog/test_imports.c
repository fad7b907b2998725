/* Which table an import gets, as a plan shows it. */
#include "tests/catalog/fixtures.h"

#define TABLE(Name) SOURCE(typedef struct Name { int count; } Name;)
#define EXPORTS(Name) TABLE(Name) SOURCE(static const Name own_##Name = {1}; SHEAF_EXPORT(Name, own_##Name);)
#define IMPORTS(Name, ...) \
    TABLE(Name) SOURCE(static const Name *their_##Name; SHEAF_IMPORT(Name, their_##Name, __VA_ARGS__);)

static void save_a_gauge(void)
{
    install("m/Gauges.so", "example.org/Gauges 1.0.0", PLAIN(Gauge, ));
    save_with("doc", "m", "Gauge");
}

static const char *outcome_when(const char *imports)
{
    install("m/Gauges.so", "example.org/Gauges 1.0.0", format("%s%s", PLAIN(Gauge, ), imports));
    return outcome_of(runtime_in("m lib"), "doc", 0);
}

TEST(an_import_asks_for_a_compatible_or_an_exact_version)
{
    save_a_gauge();
    install("lib/1.so", "example.org/Maths 1.4.0", EXPORTS(Sums));
    install("lib/3.so", "example.org/Maths 3.1.0 .compatible = \"2.5.0\"", EXPORTS(Sums));
    assert_string_equal(outcome_when(IMPORTS(Sums, )), "Gauge:ok | lib/3.so m/Gauges.so");
    assert_string_equal(outcome_when(IMPORTS(Sums, .version = "1.2.0")), "Gauge:ok | lib/1.so m/Gauges.so");
    assert_string_equal(outcome_when(IMPORTS(Sums, .version = "2.5.0")), "Gauge:ok | lib/3.so m/Gauges.so");
    assert_string_equal(outcome_when(IMPORTS(Sums, .version = "1.2.0", .exact = true)), "Gauge:unloadable");
    assert_contains(words_on("m lib", "doc"), "Gauges imports Sums exactly 1.2.0; Maths has version 3.1.0 of it");
    assert_string_equal(outcome_when(IMPORTS(Sums, .version = "1.5.0", .optional = true)), "Gauge:ok | m/Gauges.so");

    install("lib/Dials.so", "example.org/Dials 1.0.0", EXPORTS(Dials) IMPORTS(Sums, .version = "3.0.0"));
    assert_string_equal(outcome_when(IMPORTS(Dials, ) IMPORTS(Sums, .version = "1.0.0")),
                        "Gauge:ok | lib/3.so lib/Dials.so lib/1.so m/Gauges.so");
}

static bool stands_in(const char *installed, const char *wanted)
{
    install("lib/Maths.so", format("example.org/Maths %s", installed), EXPORTS(Sums));
    const char *import =
        format("%s static const Sums *sums; SHEAF_IMPORT(Sums, sums, .version = \"%s\");", TABLE(Sums), wanted);
    return strstr(outcome_when(import), "Gauge:ok") != NULL;
}

TEST(below_one_only_the_same_series_stands_in)
{
    save_a_gauge();
    assert_false(stands_in("0.9.0", "0.1.0"));
    assert_contains(words_on("m lib", "doc"), "Gauges imports Sums 0.1.0; Maths has version 0.9.0 of it");
    assert_true(stands_in("0.9.4", "0.9.1"));
    assert_false(stands_in("0.0.4", "0.0.3"));
    assert_true(stands_in("0.9.0 .compatible = \"0.1.0\"", "0.1.0"));

    install("lib/Maths.so", "example.org/Maths 1.0.0",
            TABLE(Sums) SOURCE(static const Sums sums = {1}; SHEAF_EXPORT(Sums, sums, .version = "0.9.0");));
    assert_string_equal(outcome_when(IMPORTS(Sums, .version = "0.1.0")), "Gauge:unloadable");
}

TEST(a_document_is_not_bound_to_the_series_that_saved_it)
{
    install("m/Gauges.so", "example.org/Gauges 0.1.0", PLAIN(Gauge, ));
    save_with("doc", "m", "Gauge");
    install("m/Gauges.so", "example.org/Gauges 0.9.0", PLAIN(Gauge, ));
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Gauge:ok | m/Gauges.so");
}

TEST(a_lack_is_told_with_the_chain_that_led_to_it)
{
    save_a_gauge();
    install("lib/A.so", "example.org/A 1.0.0", EXPORTS(First) IMPORTS(Second, ) IMPORTS(Third, .from = "x.example/C"));
    install("lib/B.so", "example.org/B 1.0.0", EXPORTS(Second) IMPORTS(First, ));
    assert_string_equal(outcome_when(IMPORTS(Second, )), "Gauge:unloadable");
    assert_contains(words_on("m lib", "doc"),
                    "Gauges imports Second; B imports First; A imports Third from x.example/C; "
                    "no installed module exports it\n    Install a build of x.example/C");
    sheaf_catalog *catalog = catalog_in("m lib");
    assert_contains(findings_text(sheaf_catalog_conflicts(catalog, NULL)), "import: A imports Third from x.example/C");
    const sheaf_module_info **users = sheaf_catalog_importers(catalog, sheaf_catalog_module(catalog, "B", NULL), NULL);
    assert_string_equal(format("%s %s", users[0]->name, users[1]->name), "Gauges A");
    assert_null(users[2]);
    free(users);
    sheaf_catalog_unref(catalog);
    assert_string_equal(outcome_when(IMPORTS(Second, .optional = true)), "Gauge:ok | m/Gauges.so");

    install("lib/C.so", "y.example/D 1.0.0 .was = \"x.example/C\"", EXPORTS(Third));
    assert_string_equal(outcome_when(IMPORTS(Second, )), "Gauge:ok | lib/C.so lib/A.so lib/B.so m/Gauges.so");
}

TEST(one_name_never_means_two_tables)
{
    save_a_gauge();
    install("lib/A.so", "example.org/A 1.0.0", EXPORTS(Sums));
    install("lib/B.so", "example.org/B 1.0.0", EXPORTS(Sums));
    assert_string_equal(outcome_when(IMPORTS(Sums, )), "Gauge:conflict");
    sheaf_runtime *runtime = runtime_in("m lib");
    assert_true(sheaf_runtime_prefer(runtime, "B", NULL));
    assert_string_equal(outcome_of(runtime, "doc", 0), "Gauge:ok | lib/B.so m/Gauges.so");
    assert_string_equal(outcome_when(IMPORTS(Sums, .from = "example.org/A")), "Gauge:ok | lib/A.so m/Gauges.so");
    sheaf_catalog *catalog = catalog_in("m lib");
    assert_string_equal(
        findings_text(sheaf_catalog_conflicts(catalog, NULL)),
        "export-clash: the table Sums is exported by example.org/A in lib/A.so, example.org/B in lib/B.so");
    sheaf_catalog_unref(catalog);
}

static const char *conflicts_without_the_host(void)
{
    sheaf_search *search = search_in("m");
    assert_true(sheaf_search_set_host_file(search, NULL, NULL));
    sheaf_catalog *catalog = sheaf_search_scan(search, NULL);
    const char *text = findings_text(sheaf_catalog_conflicts(catalog, NULL));
    sheaf_catalog_unref(catalog);
    sheaf_search_free(search);
    return text;
}

TEST(only_the_hosts_tables_are_taken_as_present)
{
    install("m/A.so", "example.org/A 1.0.0", PART A_PART(Gauge, ) IMPORTS(Tools, .from = "example.org/Shop"));
    assert_string_equal(conflicts_without_the_host(), "");
    install("m/B.so", "example.org/B 1.0.0", IMPORTS(Sums, .from = "example.org/Maths"));
    assert_contains(conflicts_without_the_host(), "import: B imports Sums from example.org/Maths; no installed module");
}

static const char *outcome_under(const char *rules)
{
    sheaf_runtime *runtime = runtime_in("m lib");
    assert_true(sheaf_runtime_set_imports(runtime, "m", rules, NULL));
    return outcome_of(runtime, "doc", 0);
}

TEST(a_folder_says_whose_tables_come_first)
{
    save_a_gauge();
    install("m/Near.so", "example.org/Near 1.0.0", EXPORTS(Tools));
    install("lib/Far.so", "example.org/Far 1.0.0", EXPORTS(Tools));
    assert_string_equal(outcome_when(IMPORTS(Tools, )), "Gauge:ok | m/Gauges.so");
    assert_string_equal(outcome_under("folder host"), "Gauge:ok | m/Near.so m/Gauges.so");
    assert_string_equal(outcome_under("host:Public example.org/Far"), "Gauge:ok | lib/Far.so m/Gauges.so");
    assert_string_equal(outcome_under("host:Tools"), "Gauge:ok | m/Gauges.so");
    assert_string_equal(outcome_under("host:Public"), "Gauge:forbidden");
    assert_string_equal(outcome_under(""), "Gauge:forbidden");
    sheaf_error *error = NULL;
    sheaf_search *search = search_in("");
    assert_fails(sheaf_search_add_path(search, "m", "hots", &error), SHEAF_ERROR_USAGE, "\"hots\" is no rule");
    sheaf_search_free(search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_import_asks_for_a_compatible_or_an_exact_version),
        SCRATCH_TEST(below_one_only_the_same_series_stands_in),
        SCRATCH_TEST(a_document_is_not_bound_to_the_series_that_saved_it),
        SCRATCH_TEST(a_lack_is_told_with_the_chain_that_led_to_it),
        SCRATCH_TEST(one_name_never_means_two_tables),
        SCRATCH_TEST(only_the_hosts_tables_are_taken_as_present),
        SCRATCH_TEST(a_folder_says_whose_tables_come_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
