/* Documents need classes, not modules: each status, from checking and from opening alike. */
#include "tests/catalog/fixtures.h"

#define OUTCOME() outcome_of(runtime_in("m"), "doc", 0)

static void save_a_piston(void)
{
    install("old/Cosworth.so", "cw.example/Cosworth 2.1.0 .url = \"https://cw.example/\"", PART A_PART(Piston, ));
    save_with("doc", "old", "Piston Piston");
}

static sheaf_runtime *preferring(const char *module)
{
    sheaf_runtime *runtime = runtime_in("m");
    assert_true(sheaf_runtime_prefer(runtime, module, NULL));
    return runtime;
}

TEST(the_recorded_module_wins_over_a_namesake)
{
    save_a_piston();
    install("m/Acme.so", "acme.example/Acme 9.0.0 .was = \"cw.example/Cosworth\"", PART A_PART(Piston, ));
    assert_string_equal(outcome_of(runtime_in("m old"), "doc", 0), "Piston:ok | old/Cosworth.so");
}

TEST(one_report_has_every_missing_class)
{
    save_a_piston();
    install("old/Fuel.so", "example.org/Fuel 1.0.0", PLAIN(Filter, ) PLAIN(Tank, ));
    install("m/Spark.so", "example.org/Spark 1.0.0", PLAIN(Plug, ));
    save_with("doc", "old m", "Piston Piston Filter Tank Plug");
    assert_string_equal(OUTCOME(), "Filter:missing Piston:missing Plug:ok Tank:missing | m/Spark.so");
    const char *words = words_on("m", "doc");
    assert_contains(words,
                    "doc needs 3 classes that are not available:\n"
                    "  Piston (2 objects, saved with Cosworth 2.1.0 by cw.example) is missing: the module Cosworth "
                    "is not installed\n    Install Cosworth 2.1.0 from https://cw.example/.\n");
    assert_contains(words,
                    "not installed\n  Tank (1 object, saved with Fuel 1.0.0 by example.org) is missing: the module "
                    "Fuel is not installed\n    Install Fuel 1.0.0.");
    assert_lacks(strstr(words, "Install Fuel") + 1, "Install");
    assert_lacks(words, "Plug");
    assert_string_equal(words_on("old m", "doc"), "doc has all the classes that it needs.");
}

TEST(a_renamed_module_or_a_bought_vendor_is_followed)
{
    save_a_piston();
    install("m/New.so", "cw.example/Engines 3.0.0", PART A_PART(Piston, ));
    assert_string_equal(OUTCOME(), "Piston:moved | m/New.so");
    assert_contains(words_on("m", "doc"), "has moved: it is now Piston of Engines 3.0.0 (cw.example)");
    install("m/New.so", "big.example/Motors 1.0.0 .was = \"x/Y cw.example/Cosworth\"",
            PART A_PART(Ram, .was = "Piston"));
    assert_string_equal(OUTCOME(), "Piston:moved | m/New.so");
}

TEST(a_module_may_be_split_in_two)
{
    install("old/Fuel.so", "example.org/Fuel 1.0.0", PLAIN(Pump, ) PLAIN(Tank, ));
    save_with("doc", "old", "Pump Tank");
    install("m/Fuel.so", "example.org/Fuel 2.0.0", PLAIN(Pump, ));
    install("m/Tanks.so", "example.org/Tanks 1.0.0", PLAIN(Tank, ));
    assert_string_equal(OUTCOME(), "Pump:ok Tank:moved | m/Fuel.so m/Tanks.so");
}

TEST(a_renamed_class_opens_in_both_directions)
{
    install("old/Fuel.so", "example.org/Fuel 1.0.0", PLAIN(Pump, ));
    install("m/Fuel.so", "example.org/Fuel 2.0.0", PLAIN(Feeder, .was = "Pump"));
    install("m/Other.so", "example.org/Other 1.0.0", PLAIN(Pump, ));
    save_with("doc", "old", "Pump");
    save_with("newer", "m", "Feeder");
    assert_string_equal(OUTCOME(), "Pump:ok | m/Fuel.so");
    assert_string_equal(outcome_of(runtime_in("old"), "newer", 0), "Feeder:ok | old/Fuel.so");
}

TEST(a_namesake_is_a_conflict_until_it_is_preferred)
{
    save_a_piston();
    install("m/Acme.so", "acme.example/Acme 1.0.0", PART A_PART(Piston, ));
    assert_string_equal(OUTCOME(), "Piston:conflict");
    assert_contains(words_on("m", "doc"), "Install Cosworth 2.1.0 from https://cw.example/, or prefer one of these:\n"
                                          "      acme.example/Acme 1.0.0 in m/Acme.so");
    assert_string_equal(outcome_of(preferring("acme.example/Acme"), "doc", 0), "Piston:moved | m/Acme.so");
    install("m/Heir.so", "cw.example/Heir 1.0.0", PART A_PART(Piston, ));
    assert_string_equal(OUTCOME(), "Piston:moved | m/Heir.so");
    install("m/Twin.so", "cw.example/Twin 1.0.0", PART A_PART(Piston, ));
    assert_string_equal(OUTCOME(), "Piston:conflict");
    assert_string_equal(outcome_of(preferring("Twin"), "doc", 0), "Piston:moved | m/Twin.so");
}

TEST(the_same_vendor_also_needs_the_ancestors_and_the_fields)
{
    save_a_piston();
    install("m/A.so", "cw.example/A 1.0.0", PLAIN(Piston, ));
    assert_string_equal(OUTCOME(), "Piston:conflict");
    install("m/A.so", "cw.example/A 1.0.0",
            PART "typedef struct Piston { Part p; } Piston; SHEAF_CLASS(Piston, .super = \"Part\");");
    assert_string_equal(OUTCOME(), "Piston:conflict");
}

TEST(an_older_or_changed_class_says_what_is_wrong)
{
    install("old/Fuel.so", "example.org/Fuel 2.0.0", PLAIN(Pump, .version = 2));
    save_with("doc", "old", "Pump");
    install("m/Fuel.so", "example.org/Fuel 1.0.0", PLAIN(Pump, ));
    assert_string_equal(OUTCOME(), "Pump:too-old");
    assert_contains(words_on("m", "doc"), "Update Fuel to 2.0.0.");
    install(
        "m/Fuel.so", "example.org/Fuel 3.0.0",
        "typedef struct Pump { const char *size; } Pump; SHEAF_CLASS(Pump, .version = 2); SHEAF_FIELD(Pump, size);");
    assert_string_equal(OUTCOME(), "Pump:incompatible");
    assert_contains(words_on("m", "doc"), "field size is int32 in the document, and cannot become string");
    install("m/Fuel.so", "example.org/Fuel 3.0.0", PLAIN(Pump, .version = 2, .abstract = true));
    assert_string_equal(OUTCOME(), "Pump:incompatible");
}

TEST(a_module_that_cannot_load_is_found_with_the_cause)
{
    save_a_piston();
    must_run("mkdir m && head -c 3000 old/Cosworth.so > m/Cosworth.so");
    assert_string_equal(OUTCOME(), "Piston:unloadable");
    assert_contains(words_on("m", "doc"), "is unloadable: m/Cosworth.so cannot be loaded: it is cut short");
    install("m/Cosworth.so", "cw.example/Cosworth 2.1.0",
            "typedef struct Part { double mass; } Part; SHEAF_SHARED(Part, .from = \"example.org/Shop\");" A_PART(
                Piston, ));
    assert_string_equal(OUTCOME(), "Piston:unloadable");
    assert_contains(words_on("m", "doc"), "was built against a struct Part of 8 bytes");
    install("m/Cosworth.so", "cw.example/Cosworth 2.1.0",
            "typedef struct Part { double spare, mass; } Part;"
            "SHEAF_SHARED(Part, .from = \"example.org/Shop\", .layout = 2);" A_PART(Piston, ));
    assert_contains(words_on("m", "doc"), "layout 2 of Part, and Shop 1.0.0 has layout 1");
}

#define PISTON \
    "typedef struct Piston { Part part; int size; } Piston; SHEAF_SHARED(Piston, .from = \"cw.example/Cosworth\");"
#define RACING "typedef struct Racer { Piston piston; } Racer; SHEAF_CLASS(Racer, .super = \"Piston\");"

TEST(ancestors_are_found_by_the_same_rules)
{
    save_a_piston();
    install("m/Racing.so", "race.example/Racing 1.0.0", PART PISTON RACING PLAIN(Flag, ));
    save_with("doc", "m old", "Racer Flag");
    assert_string_equal(outcome_of(runtime_in("m old"), "doc", 0), "Flag:ok Racer:ok | m/Racing.so old/Cosworth.so");
    assert_string_equal(OUTCOME(), "Flag:ok Racer:unloadable | m/Racing.so");
    assert_contains(words_on("m", "doc"), "Racer is a subclass of Piston; the module Cosworth is not installed "
                                          "(saved with Cosworth 2.1.0, from https://cw.example/)");
    install("m/New.so", "big.example/Motors 1.0.0 .was = \"cw.example/Cosworth\"", PART A_PART(Ram, .was = "Piston"));
    assert_string_equal(OUTCOME(), "Flag:ok Racer:ok | m/Racing.so m/New.so");
    must_run("rm m/Racing.so");
    assert_string_equal(OUTCOME(), "Flag:missing Racer:missing | m/New.so"); /* for the placeholder */
}

TEST(a_reference_does_not_need_its_target)
{
    install("m/Rods.so", "example.org/Rods 1.0.0",
            PART PISTON "typedef struct Rod { Piston *top; sheaf_array *more; } Rod; SHEAF_CLASS(Rod);"
                        "SHEAF_REF(Rod, top, Piston); SHEAF_REF(Rod, more, sheaf_array);");
    save_with("doc", "m", "Rod");
    assert_string_equal(OUTCOME(), "Rod:ok | m/Rods.so");
}

static bool allows_all_but(void *name, const char *vendor, const char *module, const char *class_name)
{
    return strcmp(format("%s/%s/%s", vendor, module, class_name), name) != 0;
}

TEST(the_host_may_forbid_a_class_or_all_modules)
{
    save_a_piston();
    assert_string_equal(outcome_of(runtime_in("old"), "doc", SHEAF_OPEN_NO_MODULES), "Piston:forbidden");
    sheaf_runtime *runtime = runtime_in("old");
    sheaf_error *error = NULL;
    char ancestor[] = "example.org/Shop/Part";
    sheaf_open_options options = {.path = "doc", .allow = allows_all_but, .context = ancestor};
    assert_null(sheaf_doc_open_with(runtime, &options, &error));
    assert_string_equal(summary_of(sheaf_error_report(error)), "Piston:forbidden");
    assert_fails(false, SHEAF_ERROR_UNRESOLVED, "does not allow Part");
    assert_false(some_module_ran());
    sheaf_runtime_unref(runtime);
}

TEST(a_documents_words_cannot_steer_a_terminal)
{
    install("old/Evil.so", "example.org/Evil 1.0.0 .url = \"\\033[2J\\n  Fine\"", PLAIN(Pump, ));
    save_with("doc", "old", "Pump");
    assert_contains(words_on("m", "doc"), "from \\x1b[2J\\x0a  Fine.");
}

TEST(a_namesake_does_not_hide_that_the_recorded_module_is_damaged)
{
    save_a_piston();
    install("m/Acme.so", "acme.example/Acme 1.0.0", PART A_PART(Piston, ));
    must_run("head -c 3000 old/Cosworth.so > m/Cosworth.so");
    assert_string_equal(OUTCOME(), "Piston:unloadable");
    assert_string_equal(outcome_of(preferring("Acme"), "doc", 0), "Piston:moved | m/Acme.so");
}

TEST(an_older_copy_in_front_does_not_pass_the_class_to_a_namesake)
{
    save_a_piston();
    install("m/Cosworth.so", "cw.example/Cosworth 1.0.0", "");
    install("m/Toys.so", "cw.example/Toys 1.0.0", PART A_PART(Piston, ));
    assert_string_equal(outcome_of(runtime_in("m old"), "doc", 0), "Piston:ok | old/Cosworth.so");
    install("m/Cosworth.so", "cw.example/Cosworth 3.0.0", "");
    assert_string_equal(outcome_of(runtime_in("m old"), "doc", 0), "Piston:moved | m/Toys.so");
}

TEST(a_bought_modules_documents_open_with_the_old_one_once_it_is_preferred)
{
    install("new/Motors.so", "big.example/Motors 3.0.0 .was = \"cw.example/Cosworth\"", PART A_PART(Piston, ));
    install("m/Cosworth.so", "cw.example/Cosworth 2.1.0", PART A_PART(Piston, ));
    save_with("doc", "new", "Piston");
    assert_string_equal(OUTCOME(), "Piston:conflict");
    assert_string_equal(outcome_of(preferring("Cosworth"), "doc", 0), "Piston:moved | m/Cosworth.so");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_recorded_module_wins_over_a_namesake),
        SCRATCH_TEST(one_report_has_every_missing_class),
        SCRATCH_TEST(a_renamed_module_or_a_bought_vendor_is_followed),
        SCRATCH_TEST(a_module_may_be_split_in_two),
        SCRATCH_TEST(a_renamed_class_opens_in_both_directions),
        SCRATCH_TEST(a_namesake_is_a_conflict_until_it_is_preferred),
        SCRATCH_TEST(the_same_vendor_also_needs_the_ancestors_and_the_fields),
        SCRATCH_TEST(an_older_or_changed_class_says_what_is_wrong),
        SCRATCH_TEST(a_module_that_cannot_load_is_found_with_the_cause),
        SCRATCH_TEST(ancestors_are_found_by_the_same_rules),
        SCRATCH_TEST(a_reference_does_not_need_its_target),
        SCRATCH_TEST(the_host_may_forbid_a_class_or_all_modules),
        SCRATCH_TEST(a_documents_words_cannot_steer_a_terminal),
        SCRATCH_TEST(a_namesake_does_not_hide_that_the_recorded_module_is_damaged),
        SCRATCH_TEST(an_older_copy_in_front_does_not_pass_the_class_to_a_namesake),
        SCRATCH_TEST(a_bought_modules_documents_open_with_the_old_one_once_it_is_preferred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
