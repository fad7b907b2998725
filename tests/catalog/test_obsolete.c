/* A class that only a migration needs can leave its module. */
#include "tests/catalog/fixtures.h"

#define FUEL(version) "example.org/Fuel " version

/* A pump has a filter, which has a mesh. The next release folds the mesh's size into the pump. */
#define FIRST_RELEASE \
    PLAIN(Mesh, )     \
    SOURCE(typedef struct Filter { Mesh *mesh; } Filter; SHEAF_CLASS(Filter); SHEAF_REF(Filter, mesh, Mesh); \
           typedef struct Pump { Filter *filter; void *seen; } Pump; SHEAF_CLASS(Pump); \
           SHEAF_REF(Pump, filter, Filter); SHEAF_REF(Pump, seen, void, .weak = true);)
#define NEXT_RELEASE \
    SOURCE(typedef struct Pump { int64_t size; void *seen; } Pump; \
           static bool fold(void *self, const void *old, unsigned version, sheaf_error **error) { \
               void *filter, *mesh; \
               return sheaf_get_ref(old, "filter", &filter, error) && sheaf_get_ref(filter, "mesh", &mesh, error) && \
                      sheaf_get_int(mesh, "size", &((Pump *)self)->size, error); \
           } \
           SHEAF_CLASS(Pump, .version = 2, .migrate = fold, .dropped = "filter"); \
           SHEAF_FIELD(Pump, size); SHEAF_REF(Pump, seen, void, .weak = true);)

static void *thing_at(sheaf_doc *doc, int index)
{
    sheaf_error *error = NULL;
    void *thing;
    assert_ok(sheaf_get_ref(sheaf_doc_root(doc), format("things[%d]", index), &thing, &error));
    return thing;
}

/* Saves "doc", whose shelf has the first `shelved` of a pump, its filter and the mesh. */
static void save_a_pump(size_t shelved, unsigned form)
{
    sheaf_error *error = NULL;
    save_with("all", "old", "Pump Filter Mesh");
    sheaf_runtime *runtime = runtime_in("old");
    sheaf_doc *doc = sheaf_doc_open(runtime, "all", NULL, 0, &error);
    assert_ok(doc);
    assert_ok(sheaf_set(thing_at(doc, 0), "filter", sheaf_ref(thing_at(doc, 1)), &error));
    assert_ok(sheaf_set(thing_at(doc, 0), "seen", sheaf_ref(thing_at(doc, 2)), &error));
    assert_ok(sheaf_set(thing_at(doc, 1), "mesh", sheaf_ref(thing_at(doc, 2)), &error));
    assert_ok(sheaf_set(thing_at(doc, 2), "size", sheaf_int(5), &error));
    assert_ok(sheaf_set_count(sheaf_doc_root(doc), "things", shelved, &error));
    assert_ok(sheaf_doc_save(doc, "doc", form | SHEAF_SAVE_NO_SYNC, &error));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
    some_module_ran();
}

static void install_both(void)
{
    install("old/Fuel.so", FUEL("1.0.0"), FIRST_RELEASE);
    install("m/Fuel.so", FUEL("2.0.0"), NEXT_RELEASE);
}

static void assert_is_folded(const void *pump)
{
    sheaf_error *error = NULL;
    int64_t size;
    assert_ok(sheaf_get_int(pump, "size", &size, &error));
    assert_int_equal(size, 5);
}

TEST(its_objects_are_read_and_then_discarded)
{
    install_both();
    const unsigned forms[] = {SHEAF_SAVE_ZIP, SHEAF_SAVE_TEXT};
    for (size_t i = 0; i < 2; i++) {
        save_a_pump(1, forms[i]);
        assert_contains(words_on("m", "doc"), "Note: Fuel no longer has Mesh.");
        sheaf_error *error = NULL;
        sheaf_runtime *runtime = runtime_in("m");
        sheaf_doc *doc = sheaf_doc_open(runtime, "doc", NULL, 0, &error);
        assert_ok(doc);
        assert_int_equal(entry_for(sheaf_doc_report(doc), "Filter")->notices, SHEAF_NOTICE_OBSOLETE);
        assert_is_folded(thing_at(doc, 0));
        assert_int_equal(sheaf_doc_count(doc), 2);
        void *seen;
        assert_ok(sheaf_get_ref(thing_at(doc, 0), "seen", &seen, &error));
        assert_null(seen);
        assert_ok(sheaf_doc_verify(doc, &error));
        sheaf_doc_close(doc);
        sheaf_runtime_unref(runtime);
    }
}

TEST(one_that_is_still_held_makes_the_class_missing)
{
    install_both();
    save_a_pump(2, SHEAF_SAVE_ZIP);
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_in("m");
    assert_fails(sheaf_doc_open(runtime, "doc", NULL, 0, &error), SHEAF_ERROR_UNRESOLVED,
                 "is missing: Fuel no longer has it, and Shelf #1 still refers to one");
    sheaf_doc *doc = sheaf_doc_open(runtime, "doc", NULL, SHEAF_OPEN_PARTIAL, &error);
    assert_ok(doc);
    assert_string_equal(summary_of(sheaf_doc_report(doc)), "Filter:missing Mesh:missing Pump:ok | m/Fuel.so");
    assert_string_equal(entry_for(sheaf_doc_report(doc), "Mesh")->needs, "example.org/Fuel");
    assert_int_equal(sheaf_doc_count(doc), 4);
    assert_is_folded(thing_at(doc, 0));
    sheaf_doc_close(doc);
    sheaf_runtime_unref(runtime);
}

TEST(it_takes_a_newer_release_that_consumes_the_reference)
{
    install_both();
    save_a_pump(1, SHEAF_SAVE_ZIP);
    const char *missing = "Filter:missing Mesh:missing Pump:ok | m/Fuel.so";
    assert_string_equal(outcome_of(runtime_in("m old"), "doc", 0), "Filter:ok Mesh:ok Pump:ok | old/Fuel.so");
    install("m/Fuel.so", FUEL("1.0.0"), NEXT_RELEASE);
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), missing);
    install("m/Fuel.so", FUEL("2.0.0"), PLAIN(Pump, ));
    assert_string_equal(outcome_of(runtime_in("m"), "doc", 0), missing);
}

TEST(a_paste_and_a_refresh_leave_them_to_a_collection)
{
    install_both();
    save_a_pump(1, SHEAF_SAVE_ZIP);
    sheaf_error *error = NULL;
    sheaf_runtime *runtime = runtime_in("m");
    sheaf_doc *bare = sheaf_doc_open(runtime, "doc", NULL, SHEAF_OPEN_NO_MODULES, &error);
    sheaf_doc *other = sheaf_doc_new(runtime, &error);
    assert_ok(bare && other);
    void *pump = thing_at(bare, 0);
    sheaf_copies *copies = sheaf_copy(other, &(sheaf_selection){&pump, 1, .outside = SHEAF_OUTSIDE_FOLLOW}, &error);
    assert_ok(copies);
    sheaf_doc_set_root(other, sheaf_copies_object(copies, 0));
    sheaf_copies_free(copies);
    assert_is_folded(sheaf_doc_root(other));
    assert_ok(sheaf_doc_collect(other, &error));
    assert_int_equal(sheaf_doc_count(other), 1);

    assert_ok(sheaf_doc_refresh(bare, NULL, NULL, &error));
    assert_true(sheaf_report_ok(sheaf_doc_report(bare)));
    assert_is_folded(thing_at(bare, 0));
    assert_int_equal(sheaf_doc_count(bare), 4);
    sheaf_doc_close(other);
    sheaf_doc_close(bare);
    sheaf_runtime_unref(runtime);
}

TEST(a_deep_check_tells_whether_they_are_still_held)
{
    install_both();
    save_a_pump(1, SHEAF_SAVE_ZIP);
    assert_contains(must_run("sheaf check --deep -M m doc"), "Note: Fuel no longer has Filter.");
    save_a_pump(2, SHEAF_SAVE_ZIP);
    must_run("sheaf check -M m doc");
    outcome deep = run("sheaf check --deep -M m doc");
    assert_int_equal(deep.status, 1);
    assert_contains(deep.output, "Fuel no longer has it, and Shelf #1 still refers to one");
    assert_contains(deep.output, "Fuel no longer has it, and Filter #3 still refers to one");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(its_objects_are_read_and_then_discarded),
        SCRATCH_TEST(one_that_is_still_held_makes_the_class_missing),
        SCRATCH_TEST(it_takes_a_newer_release_that_consumes_the_reference),
        SCRATCH_TEST(a_paste_and_a_refresh_leave_them_to_a_collection),
        SCRATCH_TEST(a_deep_check_tells_whether_they_are_still_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
