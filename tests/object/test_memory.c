/* Collection, and finding a program's mistakes. */
#include "tests/object/workshop.h"

#include <stdlib.h>
#include <string.h>

TEST(collection_frees_what_no_root_reaches_and_clears_weak_references)
{
    Part *kept = add_part("Part", "kept"), *held = sheaf_new(doc, "Part", &error);
    Part *cycle = kept->watched = sheaf_new(doc, "Part", &error);
    assert_ok(held && cycle);
    cycle->next = cycle;
    held->name = sheaf_strdup(doc, "held by the host");
    held->watched = kept;
    assert_ok(sheaf_doc_add_root(doc, &held, &error));
    void **reached = sheaf_doc_reached(doc, &error);
    assert_ok(reached && kept->watched == cycle && sheaf_doc_collect(doc, &error));
    void *survivor = NULL;
    for (size_t i = 0; i < 4; i++) {
        survivor = sheaf_doc_next(doc, survivor);
        assert_ptr_equal(reached[i], survivor);
    }
    sheaf_free(reached);
    assert_true(sheaf_doc_count(doc) == 3 && !kept->watched && held->watched == kept && !sheaf_doc_find(doc, 4));
    for (int i = 0; i < 10000; i++)
        assert_non_null(sheaf_strdup(doc, "fills the freed lines"));
    assert_string_equal(held->name, "held by the host");

    save();
    sheaf_doc_remove_root(doc, &held);
    assert_ok(sheaf_doc_collect(doc, &error));
    size_t count = 0;
    for (void *object = NULL; (object = sheaf_doc_next(doc, object)); count++)
        assert_true(object == kept || object == engine());
    assert_int_equal(count, 2);
    assert_saves_the_same_bytes();
}

TEST(a_heap_with_holes_saves_the_same_bytes)
{
    for (int i = 0; i < 9000; i++)
        add_part("Part", format("part %d", i));
    uint64_t seed = 3;
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < 3000; i++) {
            Part **place = &engine()->parts.items[next_random(&seed) % 9000];
            assert_ok(*place = sheaf_new(doc, "Part", &error));
        }
        assert_ok(sheaf_doc_collect(doc, &error));
    }
    save();
    assert_ok(reopen(0));
    assert_saves_the_same_bytes();
}

TEST(large_strings_and_arrays_are_collected)
{
    Part *part = add_part("Part", NULL);
    char *text = calloc(1, 1 << 20);
    assert_non_null(text);
    memset(text, 'x', (1 << 20) - 1);
    for (int i = 0; i < 20; i++)
        part->name = sheaf_strdup(doc, text) + 5;
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_true(sheaf_doc_memory(doc) < 2 << 20);
    assert_string_equal(part->name, text + 5);
    free(text);
}

TEST(each_field_that_points_outside_is_named)
{
    sheaf_doc *other = sheaf_doc_new(runtime, &error);
    Part *part = add_part("Part", NULL), on_the_stack;
    part->name = "a literal";
    assert_ok(sheaf_doc_verify(doc, &error));
    part->name = sheaf_strdup(other, "from elsewhere");
    part->next = sheaf_new(other, "Part", &error);
    SHEAF_APPEND(doc, engine()->parts, &on_the_stack);
    SHEAF_APPEND(doc, engine()->parts, (Part *)engine());
    assert_false(sheaf_doc_verify(doc, &error));
    assert_contains(sheaf_error_message(error), "Part.name of object 2 points outside");
    assert_contains(sheaf_error_message(error), "Engine.parts[1] of object 1 points outside");
    assert_contains(sheaf_error_message(error),
                    "Engine.parts[2] of object 1 points at an object that is not of the field's class");
    assert_fails(false, SHEAF_ERROR_USAGE, "Part.next of object 2 points outside");
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_USAGE,
                 "Part.next of object 2 points outside");
    sheaf_doc_set_root(doc, part->next);
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_USAGE, "the root points outside");
    sheaf_doc_close(other);
}

TEST(a_reference_to_a_collected_object_is_not_saved)
{
    Part *part = add_part("Part", NULL), *gone = sheaf_new(doc, "Part", &error);
    assert_ok(sheaf_doc_collect(doc, &error));
    part->next = gone;
    assert_fails(sheaf_doc_save(doc, "engine.doc", 0, &error), SHEAF_ERROR_USAGE, "collected");
}

TEST(ids_are_found_although_their_index_has_no_memory)
{
    counting_allocator counter = {0};
    sheaf_runtime *poor =
        sheaf_runtime_new(&(sheaf_options){.host = SHEAF_THIS_MODULE, .allocator = counting(&counter)}, &error);
    sheaf_doc *other = poor ? sheaf_doc_new(poor, &error) : NULL;
    assert_ok(other);
    for (uint64_t id = 1; id <= 100; id++) {
        counter.fail_at = id % 2 && id > 1 ? counter.calls + 1 : 0;
        void *part = sheaf_new_with_id(other, "Part", id, NULL);
        counter.fail_at = counter.calls + 1;
        assert_ptr_equal(sheaf_doc_find(other, id), part);
        assert_true(part || id % 2);
    }
    sheaf_doc_close(other);
    sheaf_runtime_unref(poor);
    assert_int_equal(counter.live, 0);
}

TEST(text_is_made_printable)
{
    char *text = sheaf_printable("caf\xc3\xa9\x1b[2J\n\xff");
    assert_string_equal(text, "caf\xc3\xa9\\x1b[2J\\x0a\\xff");
    free(text);
}

TEST(whatever_frees_takes_null)
{
    sheaf_doc_close(NULL);
    sheaf_state_free(NULL);
    sheaf_copies_free(NULL);
    sheaf_snapshot_free(NULL);
    sheaf_manifest_free(NULL);
    sheaf_report_free(NULL);
    sheaf_error_free(NULL);
    sheaf_runtime_unref(NULL);
    assert_true(!sheaf_class_of(NULL) && !sheaf_id(NULL) && !sheaf_doc_of(NULL) && !sheaf_shape_of(NULL));
    assert_true(!sheaf_is_placeholder(NULL) && !SHEAF_AS(NULL, Powered) && !SHEAF_CAST(NULL, Part));
}

/* An opened document counts its ids up from a random start below 2^53, or from a higher one that the program chose. */
TEST(new_ids_never_run_into_those_of_the_file)
{
    const uint64_t in_file = (uint64_t)1 << 60;
    assert_ok(engine()->extra = sheaf_new_with_id(doc, "Part", in_file, &error));
    save();
    assert_ok(reopen(0));
    add_part("Part", "at the random start");
    assert_ok(sheaf_new_with_id(doc, "Part", in_file - 1, &error));
    assert_int_not_equal(sheaf_id(add_part("Part", "next")), in_file);
    assert_ptr_equal(sheaf_doc_find(doc, in_file), engine()->extra);
    save();
    assert_ok(reopen(0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(collection_frees_what_no_root_reaches_and_clears_weak_references),
        WORKSHOP_TEST(a_heap_with_holes_saves_the_same_bytes),
        WORKSHOP_TEST(large_strings_and_arrays_are_collected),
        WORKSHOP_TEST(each_field_that_points_outside_is_named),
        WORKSHOP_TEST(a_reference_to_a_collected_object_is_not_saved),
        WORKSHOP_TEST(ids_are_found_although_their_index_has_no_memory),
        WORKSHOP_TEST(text_is_made_printable),
        WORKSHOP_TEST(whatever_frees_takes_null),
        WORKSHOP_TEST(new_ids_never_run_into_those_of_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
