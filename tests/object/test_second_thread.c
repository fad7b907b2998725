/* The library's second thread changes nothing but the time. */
#include "tests/object/workshop.h"

#include <stdlib.h>

enum {
    PARTS = 40000
};

static void start_engine(bool no_threads)
{
    sheaf_doc_close(doc);
    sheaf_runtime *own =
        sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .no_threads = no_threads}, &error);
    assert_ok(doc = own ? sheaf_doc_new(own, &error) : NULL);
    sheaf_runtime_unref(own);
    sheaf_doc_set_root(doc, sheaf_new(doc, "Engine", &error));
}

/* Each listed part leads to an unlisted one, and that to a new or a shared one. Some watch garbage. */
static void save_wide_engine(bool no_threads, const char *path)
{
    start_engine(no_threads);
    uint64_t seed = 5;
    for (size_t i = 0; i < PARTS; i++) {
        Part *part = add_part("Part", "listed");
        assert_ok(part->next = sheaf_new(doc, "Part", &error));
        part->next->next = i % 2 ? part_at(next_random(&seed) % (i + 1))->next : sheaf_new(doc, "Part", &error);
        part->watched = i % 5 ? part->next : sheaf_new(doc, "Part", &error);
    }
    assert_ok(sheaf_doc_save(doc, path, SHEAF_SAVE_NO_SYNC, &error));
}

TEST(a_wide_document_gives_the_same_bytes)
{
    save_wide_engine(true, "alone.doc");
    save_wide_engine(false, "engine.doc");
    must_run("cmp alone.doc engine.doc");
    assert_ok(reopen(0));
    assert_int_equal(sheaf_doc_count(doc), 1 + 2 * PARTS + PARTS / 2);
    assert_saves_the_same_bytes();

    static Part outsider;
    part_at(PARTS - 1)->next->next = &outsider;
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_USAGE, "Part.next of object");
}

static void install_pumps(const char *version, const char *flow_type)
{
    install_release("Pumps", version, format(SOURCE(
        typedef struct Pump { Part part; %s flow; } Pump;
        SHEAF_CLASS(Pump, .super = "Part"); SHEAF_FIELD(Pump, flow);), flow_type));
}

static void assert_pumps_are_whole(void)
{
    assert_ok(sheaf_doc_verify(doc, &error));
    for (size_t i = 0; i < 2 * (size_t)PARTS; i++) {
        assert_ptr_equal(part_at(i)->next, part_at(i / 3));
        assert_true(i % 2 == 0 || number(part_at(i), "flow") == (double)i);
    }
}

TEST(a_changed_class_keeps_its_values_and_its_holders)
{
    install_pumps("1.0.0", "int32_t");
    for (size_t i = 0; i < 2 * (size_t)PARTS; i++) {
        Part *part = add_part(i % 2 ? "Pump" : "Part", "listed");
        part->next = part_at(i / 3);
        if (i % 2)
            set(part, "flow", sheaf_uint(i));
    }
    save();
    install_pumps("2.0.0", "int64_t");
    assert_ok(reopen(0));
    assert_pumps_are_whole();

    hide("Pumps");
    assert_ok(reopen(SHEAF_OPEN_PARTIAL));
    unhide("Pumps");
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_false(sheaf_is_placeholder(part_at(1)));
    assert_pumps_are_whole();
}

/* One name is many chunks of the file, so the other thread runs ahead, waits, and writes. Some long ones are shared. */
static void save_uneven_engine(bool no_threads, const char *path)
{
    start_engine(no_threads);
    uint64_t seed = 7;
    for (size_t i = 0; i < 200; i++) {
        size_t length = i % 90 == 10 ? 3000000 : next_random(&seed) % 100000;
        char *name = calloc(length + 1, 1);
        assert_non_null(name);
        for (size_t k = 0; name && k < length; k++)
            name[k] = (char)('a' + next_random(&seed) % 26);
        add_part("Part", i % 7 == 6 ? part_at(i / 2)->name : name);
        free(name);
    }
    assert_ok(sheaf_doc_save(doc, path, SHEAF_SAVE_NO_SYNC, &error));
}

TEST(objects_of_very_different_sizes_give_the_same_bytes)
{
    save_uneven_engine(true, "alone.doc");
    save_uneven_engine(false, "engine.doc");
    must_run("cmp alone.doc engine.doc && unzip -tq engine.doc");
    assert_ok(reopen(0));
    assert_saves_the_same_bytes();
}

TEST(many_new_modules_are_all_found)
{
    install("Pump1000", "typedef struct Pump { Part part; } Pump; SHEAF_CLASS(Pump, .super = \"Part\");");
    must_run("cd modules; for n in $(seq 1001 1120); do LC_ALL=C sed s/Pump1000/Pump$n/g Pump1000.so >Pump$n.so; done");
    for (int n = 1000; n <= 1120; n += 10)
        add_part(format("Pump%d/Pump", n), NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_wide_document_gives_the_same_bytes),
        WORKSHOP_TEST(a_changed_class_keeps_its_values_and_its_holders),
        WORKSHOP_TEST(objects_of_very_different_sizes_give_the_same_bytes),
        WORKSHOP_TEST(many_new_modules_are_all_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
