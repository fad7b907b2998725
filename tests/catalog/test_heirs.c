/* A module of the same vendor may serve a class that it does not claim, where that can do no harm. */
#include "tests/catalog/fixtures.h"

#define BASE(Module) SOURCE(typedef struct Base { int size; } Base; SHEAF_SHARED(Base, .from = "example.org/" #Module);)
#define BASE_CLASS "SHEAF_CLASS(Base); SHEAF_FIELD(Base, size);"
#define SUB "typedef struct Sub { Base base; } Sub; SHEAF_CLASS(Sub, .super = \"Base\");"

/* Opens it twice, since the second binding comes from the cache. Takes the runtime. */
static bool is_presumed(sheaf_runtime *runtime, const char *name, unsigned flags)
{
    unsigned notices[2];
    for (size_t i = 0; i < 2; i++) {
        sheaf_error *error = NULL;
        sheaf_doc *doc = sheaf_doc_open(runtime, "doc", NULL, flags, &error);
        assert_ok(doc);
        notices[i] = entry_for(sheaf_doc_report(doc), name)->notices;
        sheaf_doc_close(doc);
    }
    sheaf_runtime_unref(runtime);
    some_module_ran();
    assert_int_equal(notices[0], notices[1]);
    return notices[0] & SHEAF_NOTICE_PRESUMED_HEIR;
}

static sheaf_runtime *preferring(const char *module)
{
    sheaf_runtime *runtime = runtime_in("m");
    assert_true(sheaf_runtime_prefer(runtime, module, NULL));
    return runtime;
}

TEST(an_heir_is_presumed_unless_something_says_so)
{
    install("old/Audio.so", "example.org/Audio 1.0.0", PLAIN(Filter, ));
    save_with("doc", "old", "Filter");
    assert_false(is_presumed(runtime_in("old"), "Filter", 0));
    install("m/Sound.so", "example.org/Sound 1.0.0", PLAIN(Filter, ));
    assert_true(is_presumed(runtime_in("m"), "Filter", 0));
    assert_false(is_presumed(preferring("Sound"), "Filter", 0));
    install("m/Sound.so", "example.org/Sound 1.0.0 .was = \"example.org/Audio\"", PLAIN(Filter, ));
    assert_false(is_presumed(runtime_in("m"), "Filter", 0));
}

TEST(a_class_that_the_document_records_is_no_heir)
{
    install("old/Audio.so", "example.org/Audio 1.0.0", PLAIN(Filter, ));
    install("m/Video.so", "example.org/Video 1.0.0", PLAIN(Filter, ));
    save_with("doc", "old m", "Audio/Filter Video/Filter");
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), "Filter:conflict Filter:ok | m/Video.so");
    assert_string_equal(outcome_of(preferring("Video"), "doc", 0), "Filter:moved Filter:ok | m/Video.so");
}

TEST(the_same_holds_for_an_ancestor)
{
    install("old/Core.so", "example.org/Core 1.0.0", BASE(Core) BASE_CLASS);
    install("m/Kernel.so", "example.org/Kernel 1.0.0", BASE(Kernel) BASE_CLASS);
    install("sub/Sub.so", "b.example/Sub 1.0.0", BASE(Core) SUB);
    save_with("doc", "old sub", "Sub");
    assert_true(is_presumed(runtime_in("m sub"), "Sub", 0));
    assert_true(is_presumed(runtime_in("m"), "Sub", SHEAF_OPEN_PARTIAL));
    install("new/Sub.so", "b.example/Sub 2.0.0", BASE(Kernel) SUB);
    assert_false(is_presumed(runtime_in("m new"), "Sub", 0));
    save_with("doc", "old m sub", "Sub Kernel/Base");
    assert_string_equal(outcome_of(runtime_in("m sub"), "doc", 0), "Base:ok Sub:conflict | m/Kernel.so");
}

TEST(a_presumed_heir_is_not_written_down)
{
    install("old/Audio.so", "example.org/Audio 1.0.0", PLAIN(Filter, ));
    install("m/Sound.so", "example.org/Sound 1.0.0", PLAIN(Filter, ));
    save_with("doc", "old", "Filter");
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_in("m");
    sheaf_doc *doc = sheaf_doc_open(runtime, "doc", NULL, 0, &error);
    assert_ok(doc && sheaf_doc_refresh(doc, NULL, NULL, &error) &&
              sheaf_doc_save(doc, "again", SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    some_module_ran();
    assert_string_equal(outcome_of(runtime_in("m old"), "again", 0), "Filter:ok | old/Audio.so");
}

TEST(live_objects_do_not_go_to_a_presumed_heir)
{
    install("m/Audio.so", "example.org/Audio 1.0.0", PLAIN(Filter, ));
    install("m/Video.so", "example.org/Video 1.0.0", PLAIN(Filter, ));
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_in("m");
    sheaf_doc *doc = sheaf_doc_new(runtime, &error);
    assert_ok(doc);
    sheaf_doc_set_root(doc, sheaf_new(doc, "Audio/Filter", &error));
    must_run("rm m/Audio.so");
    assert_fails(sheaf_doc_refresh(doc, NULL, NULL, &error), SHEAF_ERROR_UNRESOLVED, "is in conflict");
    assert_string_equal(sheaf_module_name(sheaf_class_module(sheaf_class_of(sheaf_doc_root(doc)))), "Audio");
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_heir_is_presumed_unless_something_says_so),
        SCRATCH_TEST(a_class_that_the_document_records_is_no_heir),
        SCRATCH_TEST(the_same_holds_for_an_ancestor),
        SCRATCH_TEST(a_presumed_heir_is_not_written_down),
        SCRATCH_TEST(live_objects_do_not_go_to_a_presumed_heir),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
