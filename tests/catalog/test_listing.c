/* Menus and conflicts, without loading anything. */
#include "tests/catalog/fixtures.h"

#include <pthread.h>

#define POWERED "typedef struct Powered { int watts; } Powered;"

static void install_engines(void)
{
    install("m/Engines.so", "example.org/Engines 1.0.0",
            PART POWERED A_PART(Motor, .abstract = true) "SHEAF_IMPLEMENTS(Motor, Powered, .watts = 1);" PLAIN(
                Manual, .tags = "paper free"));
    install("m/Racing.so", "race.example/Racing 1.0.0",
            PART
            "typedef struct Motor { Part part; int size; } Motor; SHEAF_SHARED(Motor, .from = \"example.org/Engines\");"
            "typedef struct V8 { Motor motor; } V8; SHEAF_CLASS(V8, .super = \"Motor\");" A_PART(Wing, .tags = "free"));
}

TEST(classes_are_listed_by_ancestor_protocol_and_tag)
{
    install_engines();
    assert_string_equal(classes_in("m", (sheaf_class_filter){0}), "Manual Motor V8 Wing");
    assert_string_equal(classes_in("m", (sheaf_class_filter){.subclass_of = "Part"}), "Motor V8 Wing");
    assert_string_equal(classes_in("m", (sheaf_class_filter){.subclass_of = "example.org/Engines/Motor"}), "V8");
    assert_string_equal(classes_in("m", (sheaf_class_filter){.subclass_of = "Other/Motor"}), "");
    assert_string_equal(classes_in("m", (sheaf_class_filter){.implements = "Powered"}), "Motor V8");
    assert_string_equal(classes_in("m", (sheaf_class_filter){.implements = "Powered", .concrete = true}), "V8");
    assert_string_equal(classes_in("m", (sheaf_class_filter){.tag = "free"}), "Manual Wing");
    sheaf_catalog *catalog = catalog_in("m");
    const sheaf_module_info **users =
        sheaf_catalog_importers(catalog, sheaf_catalog_module(catalog, "Engines", NULL), NULL);
    assert_string_equal(users[0]->name, "Racing");
    free(users);
    sheaf_catalog_unref(catalog);

    must_run("rm m/Engines.so");
    assert_string_equal(classes_in("m", (sheaf_class_filter){0}), "Wing");
    catalog = catalog_in("m");
    assert_string_equal(findings_text(sheaf_catalog_conflicts(catalog, NULL)),
                        "unloadable: V8 is a subclass of Motor; the module Engines is not installed");
    sheaf_catalog_unref(catalog);
    assert_false(some_module_ran());
}

TEST(a_clash_names_both_files_in_any_order)
{
    install("a/A.so", "a.example/Mixer 1.0.0", PLAIN(Blend, ) PLAIN(Part, ));
    install("b/B.so", "b.example/Mixer 1.0.0", PLAIN(Blend, ));
    for (int i = 0; i < 2; i++) {
        sheaf_error *error = NULL;
        sheaf_runtime *runtime = runtime_in(i ? "a b" : "b a");
        assert_null(sheaf_runtime_class(runtime, "Blend", &error));
        const sheaf_report_class *blend = entry_for(sheaf_error_report(error), "Blend");
        assert_int_equal(blend->candidate_count, 2);
        assert_string_not_equal(sheaf_report_candidate_at(blend, 0)->path, sheaf_report_candidate_at(blend, 1)->path);
        assert_null(sheaf_report_candidate_at(blend, 2));
        assert_contains(sheaf_error_message(error), "a/A.so");
        assert_fails(false, SHEAF_ERROR_UNRESOLVED, "b/B.so");
        const sheaf_class *part = sheaf_runtime_class(runtime, "Part", &error);
        assert_string_equal(sheaf_module_name(sheaf_class_module(part)), "Shop");
        sheaf_module_release(sheaf_class_module(part));
        sheaf_runtime_unref(runtime);
    }
    assert_false(some_module_ran());
    sheaf_error *error = NULL;
    sheaf_catalog *catalog = catalog_in("a b");
    assert_string_equal(
        findings_text(sheaf_catalog_conflicts(catalog, NULL)),
        "class-clash: the class Blend is claimed by a.example/Mixer in a/A.so, b.example/Mixer in b/B.so\n"
        "class-clash: the class Part is claimed by example.org/Shop in the application, a.example/Mixer in "
        "a/A.so; the application's own stays");
    assert_fails(sheaf_catalog_module(catalog, "Mixer", &error), SHEAF_ERROR_UNRESOLVED, "several vendors");
    assert_fails(sheaf_catalog_module(catalog, "Whisk", &error), SHEAF_ERROR_NOT_FOUND, "no module Whisk");
    sheaf_catalog_unref(catalog);

    save_with("doc", "a b", "a.example/Mixer/Blend b.example/Mixer/Blend");
    assert_string_equal(outcome_of(runtime_in("a b"), "doc", 0), "Blend:ok Blend:ok | a/A.so b/B.so");
}

static void *list_classes(void *catalog)
{
    void *classes = sheaf_catalog_classes(catalog, &(sheaf_class_filter){.subclass_of = "Motor"}, NULL);
    sheaf_catalog_unref(catalog);
    return classes;
}

TEST(threads_share_a_catalog_that_outlives_its_runtime)
{
    install_engines();
    sheaf_catalog_unref(catalog_in("m"));
    sheaf_catalog *catalog = catalog_in("m");
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, list_classes, sheaf_catalog_ref(catalog)), 0);
    const sheaf_class_info *v8 = sheaf_catalog_module(catalog, "Racing", NULL)->classes[0];
    for (size_t i = 0; i < 4; i++) {
        void *classes;
        assert_int_equal(pthread_join(threads[i], &classes), 0);
        assert_ptr_equal(*(const sheaf_class_info **)classes, v8);
        free(classes);
    }
    sheaf_catalog_unref(catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(classes_are_listed_by_ancestor_protocol_and_tag),
        SCRATCH_TEST(a_clash_names_both_files_in_any_order),
        SCRATCH_TEST(threads_share_a_catalog_that_outlives_its_runtime),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
