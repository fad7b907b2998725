/* What a report says of classes that serve, and the advice that it gives for those that do not. */
#include "tests/catalog/fixtures.h"

#define FUEL(version) "example.org/Fuel " version

/* The names of a class's notices, once checking and opening have been seen to agree on them and their words. */
static const char *notices_of(const char *folders, const char *name)
{
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_in(folders);
    sheaf_report *report = report_on(runtime, "doc", 0);
    const sheaf_report_class *checked = entry_for(report, name);
    for (int round = 0; round < 2; round++) { /* the second binding comes from the cache */
        sheaf_doc *doc = sheaf_doc_open(runtime, "doc", NULL, SHEAF_OPEN_PARTIAL, &error);
        assert_ok(doc);
        const sheaf_report_class *opened = entry_for(sheaf_doc_report(doc), name);
        assert_int_equal(opened->notices, checked->notices);
        assert_string_equal(opened->carried, checked->carried);
        assert_string_equal(opened->kept_lists, checked->kept_lists);
        for (unsigned notice = 1; notice <= SHEAF_NOTICE_OBSOLETE; notice <<= 1)
            if (checked->notices & notice)
                assert_string_equal(sheaf_report_notice_text(opened, notice),
                                    sheaf_report_notice_text(checked, notice));
            else
                assert_null(sheaf_report_notice_text(opened, notice));
        sheaf_doc_close(doc);
    }
    const char *names = "";
    for (unsigned notice = 1; notice <= checked->notices; notice <<= 1)
        if (checked->notices & notice)
            names = format("%s%s%s", names, names[0] ? " " : "", sheaf_notice_name(notice));
    sheaf_report_free(report);
    sheaf_runtime_unref(runtime);
    some_module_ran();
    return names;
}

TEST(a_save_that_locks_colleagues_out_is_announced)
{
    install("old/Fuel.so", FUEL("1.0.0"), PLAIN(Pump, ));
    save_with("doc", "old", "Pump");
    assert_string_equal(notices_of("old", "Pump"), "");
    install("m/Fuel.so", FUEL("1.1.0"), PLAIN(Pump, ));
    assert_string_equal(notices_of("m", "Pump"), "");
    install("m/Fuel.so", FUEL("2.0.0"), PLAIN(Pump, .version = 2));
    assert_string_equal(notices_of("m", "Pump"), "upgrades");
    assert_string_equal(words_on("m", "doc"), "doc has all the classes that it needs.\n"
                                              "  Note: Once saved, the document no longer opens with Fuel 1.0.0: Pump "
                                              "is upgraded from version 1 to version 2.");
    install("m/Fuel.so", FUEL("2.0.0"),
            PLAIN(Base, .version = 2)
                SOURCE(typedef struct Pump { Base base; } Pump; SHEAF_CLASS(Pump, .super = "Base");));
    assert_contains(words_on("m", "doc"), "the field size now belongs to version 2 of Base");
    install("m/Fuel.so", "b.example/Fuel 1.0.0 .was = \"example.org/Fuel\"", PLAIN(Pump, ));
    assert_contains(words_on("m", "doc"),
                    "no longer opens with Fuel 1.0.0: Pump is recorded as a class of b.example/Fuel");
}

#define BASE(...) PLAIN(Base, __VA_ARGS__) SOURCE(SHEAF_SHARED(Base, .from = "example.org/Fuel");)

TEST(the_ancestor_of_placeholders_has_notices_too_and_each_is_said_once)
{
    install("old/Fuel.so", FUEL("1.0.0"), BASE());
    install("old/Subs.so", "b.example/Subs 1.0.0",
            SOURCE(typedef struct Base { int size; } Base; SHEAF_SHARED(Base, .from = "example.org/Fuel");
                   typedef struct Sub { Base base; int own; } Sub; SHEAF_CLASS(Sub, .super = "Base"); SHEAF_FIELD(Sub, own);));
    save_with("doc", "old", "Sub Base");
    install("m/Fuel.so", FUEL("2.0.0"), BASE(.version = 2));
    assert_string_equal(notices_of("m", "Sub"), "upgrades");
    const char *words = words_on("m", "doc");
    assert_contains(words, "Base is upgraded");
    assert_lacks(strstr(words, "Note:") + 1, "Note:");
}

#define PATH \
    SOURCE(typedef struct Point { int x, colour; } Point; SHEAF_STRUCT(Point); SHEAF_FIELD(Point, x); \
           typedef struct Path { SHEAF_ARRAY(Point) points; int fillet; } Path; SHEAF_CLASS(Path); SHEAF_VALUES(Path, points, Point);)

TEST(an_older_module_names_what_it_carries)
{
    install("new/Fuel.so", FUEL("1.5.0"), PATH "SHEAF_FIELD(Point, colour); SHEAF_FIELD(Path, fillet);" PLAIN(Pump, ));
    save_with("doc", "new", "Path Pump");
    install("m/Fuel.so", FUEL("1.0.0"), PATH PLAIN(Pump, ));
    assert_string_equal(notices_of("m", "Path"), "older-module carries");
    assert_string_equal(notices_of("m", "Pump"), "older-module");
    assert_string_equal(
        words_on("m", "doc"),
        "doc has all the classes that it needs.\n"
        "  Note: Fuel 1.0.0 is installed, which is older than the 1.5.0 that the document was saved with.\n"
        "  Note: Path of Fuel 1.0.0 does not know these fields, which are kept and saved again: fillet points.colour.");
}

#define TEXT_PUMP(...) \
    SOURCE(typedef struct Pump { const char *size; } Pump; SHEAF_CLASS(Pump, __VA_ARGS__); SHEAF_FIELD(Pump, size);)

TEST(a_changed_type_without_a_hook_is_refused_with_its_cure)
{
    install("old/Fuel.so", FUEL("1.0.0"), PLAIN(Pump, ));
    save_with("doc", "old", "Pump");
    install("m/Fuel.so", FUEL("2.0.0"), TEXT_PUMP(.version = 2));
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Pump:incompatible");
    assert_contains(
        words_on("m", "doc"),
        "version 2 of Pump needs a .migrate hook for it\n    Install Fuel 1.0.0, which the document was saved with.");
    assert_string_equal(outcome_of(runtime_in("m old"), "doc", 0), "Pump:ok | old/Fuel.so");
    install("m/Fuel.so", FUEL("1.0.0"), TEXT_PUMP());
    assert_contains(words_on("m", "doc"), "Install the build of Fuel 1.0.0 that the document was saved with.");
    install("m/Fuel.so", FUEL("2.0.0"), IDLE_HOOK TEXT_PUMP(.version = 2, .migrate = hook));
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Pump:ok | m/Fuel.so");
}

TEST(an_update_is_never_to_the_version_that_is_installed)
{
    install("new/Fuel.so", FUEL("1.0.0"), PLAIN(Pump, .version = 2));
    save_with("doc", "new", "Pump");
    install("m/Fuel.so", FUEL("1.0.0"), PLAIN(Pump, ));
    assert_contains(words_on("m", "doc"), "Update Fuel to a release after 1.0.0.");
}

TEST(a_kept_list_is_announced_until_it_is_emptied)
{
    install("new/Fuel.so", FUEL("1.5.0"), PATH "SHEAF_FIELD(Point, colour);");
    install("m/Fuel.so", FUEL("1.0.0"), PATH);
    save_with("doc", "new", "Path");
    sheaf_error *error = NULL;
    const char *const folders[] = {"new", "m", "new"};
    for (size_t step = 0; step < 3; step++) {
        sheaf_runtime *runtime = runtime_in(folders[step]);
        sheaf_doc *doc = sheaf_doc_open(runtime, "doc", NULL, 0, &error);
        void *path;
        assert_ok(doc && sheaf_get_ref(sheaf_doc_root(doc), "things[0]", &path, &error));
        if (step == 0) {
            assert_ok(sheaf_set_count(path, "points", 2, &error));
            assert_ok(sheaf_set(path, "points[1].colour", sheaf_int(7), &error));
        } else if (step == 1) {
            **(int **)path = 9; /* the first point's x, changed behind Sheaf's back */
        } else {
            assert_string_equal(notices_of("new", "Path"), "kept-list");
            assert_string_equal(entry_for(sheaf_doc_report(doc), "Path")->kept_lists, "points~1");
            assert_contains(words_on("new", "doc"), "The list Path.points was edited");
            assert_ok(sheaf_set_count(path, "points~1", 0, &error));
        }
        assert_ok(sheaf_doc_save(doc, "doc", SHEAF_SAVE_NO_SYNC, &error));
        sheaf_doc_close(doc);
        sheaf_runtime_unref(runtime);
    }
    assert_string_equal(notices_of("new", "Path"), "");
}

TEST(a_hook_runs_only_with_the_versions_that_it_reads)
{
    install("old/Fuel.so", FUEL("1.0.0"), PLAIN(Pump, ));
    install("m/Fuel.so", FUEL("2.0.0"), IDLE_HOOK PLAIN(Pump, .version = 2, .migrate = hook, .reads = "Tank@1"));
    install("first/Tanks.so", "b.example/Tanks 1.0.0", PLAIN(Tank, ));
    install("second/Tanks.so", "b.example/Tanks 2.0.0", PLAIN(Tank, .version = 2));
    save_with("doc", "old first", "Pump Tank");
    assert_string_equal(outcome_of(runtime_in("m second"), "doc", 0), "Pump:ok Tank:ok | m/Fuel.so second/Tanks.so");
    save_with("doc", "old second", "Pump Tank");
    assert_string_equal(outcome_of(runtime_in("m second"), "doc", 0), "Pump:incompatible Tank:ok | second/Tanks.so");
    assert_contains(words_on("m second", "doc"), "reads Tank@1, and the document has version 2 of Tank");
    install("m/Fuel.so", FUEL("2.0.0"),
            IDLE_HOOK PLAIN(Pump, .version = 2, .migrate = hook, .reads = "Tank@1") PLAIN(Tank, ));
    assert_string_equal(outcome_of(runtime_in("m second"), "doc", 0), "Pump:ok Tank:ok | m/Fuel.so second/Tanks.so");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_save_that_locks_colleagues_out_is_announced),
        SCRATCH_TEST(the_ancestor_of_placeholders_has_notices_too_and_each_is_said_once),
        SCRATCH_TEST(an_older_module_names_what_it_carries),
        SCRATCH_TEST(a_changed_type_without_a_hook_is_refused_with_its_cure),
        SCRATCH_TEST(an_update_is_never_to_the_version_that_is_installed),
        SCRATCH_TEST(a_kept_list_is_announced_until_it_is_emptied),
        SCRATCH_TEST(a_hook_runs_only_with_the_versions_that_it_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
