/* Arrays, dictionaries and attachments. */
#include "tests/object/workshop.h"

enum {
    KEYS = 3000
};

TEST(a_dictionary_finds_its_keys_after_edits_and_reopening)
{
    sheaf_dictionary *names = engine()->extra = sheaf_dictionary_new(doc, &error);
    assert_ok(names);
    for (int i = 0; i < KEYS; i++)
        assert_ok(sheaf_dictionary_set(names, format("key %d", i), add_part("Part", format("%d", i)), &error));
    assert_string_equal(sheaf_dictionary_key(names, 5), "key 5");
    assert_ptr_equal(sheaf_dictionary_value(names, 5), part_at(5));
    for (int i = 0; i < KEYS; i += 3)
        assert_true(sheaf_dictionary_remove(names, format("key %d", i)));
    assert_false(sheaf_dictionary_remove(names, "key 0"));
    assert_false(sheaf_dictionary_has(names, "key 0"));
    assert_ok(sheaf_dictionary_set(names, "key 1", NULL, &error));
    assert_true(sheaf_dictionary_has(names, "key 1"));
    assert_ok(sheaf_dictionary_set(names, "key 1", part_at(1), &error));
    assert_fails(sheaf_dictionary_set(names, "stray", &error, &error), SHEAF_ERROR_USAGE, "stray");
    for (int round = 0; round < 2; round++) {
        names = engine()->extra;
        assert_int_equal(sheaf_dictionary_count(names), KEYS - KEYS / 3);
        for (int i = 0; i < KEYS; i++)
            assert_ptr_equal(sheaf_dictionary_get(names, format("key %d", i)), i % 3 ? part_at((size_t)i) : NULL);
        save();
        assert_ok(reopen(0));
    }
}

TEST(a_dictionary_follows_edits_by_name_even_to_equal_keys)
{
    sheaf_dictionary *names = sheaf_dictionary_new(doc, &error);
    assert_ok(sheaf_dictionary_set(names, "a", add_part("Part", "a"), &error));
    assert_ok(sheaf_dictionary_set(names, "b", add_part("Part", "b"), &error));
    set(names, "entries[1].key", sheaf_string("a"));
    assert_null(sheaf_dictionary_get(names, "b"));
    assert_ok(sheaf_dictionary_set(names, "c", NULL, &error));
    assert_true(sheaf_dictionary_remove(names, "a"));
    assert_ptr_equal(sheaf_dictionary_get(names, "a"), part_at(1));
}

TEST(an_array_holds_any_objects_and_attachments_keep_their_bytes)
{
    sheaf_array *things = engine()->extra = sheaf_array_new(doc, &error);
    assert_ok(things);
    write_text("notes/torque.txt", "48 Nm");
    SHEAF_APPEND(doc, things->objects, sheaf_attach_file(doc, NULL, "notes/torque.txt", &error));
    SHEAF_APPEND(doc, things->objects, sheaf_attach_memory(doc, "empty", "", 0, &error));
    SHEAF_APPEND(doc, things->objects, things);
    must_run("rm -r notes");
    save();
    assert_ok(reopen(SHEAF_OPEN_NO_MODULES));
    things = SHEAF_CAST(engine()->extra, sheaf_array);
    assert_ptr_equal(things->objects.items[2], things);
    assert_null(SHEAF_CAST(things, sheaf_attachment));
    const sheaf_attachment *note = SHEAF_CAST(things->objects.items[0], sheaf_attachment);
    char bytes[3] = {0};
    assert_string_equal(sheaf_attachment_name(note), "torque.txt");
    assert_ok(sheaf_attachment_read(note, 3, bytes, 2, &error));
    assert_string_equal(bytes, "Nm");
    assert_fails(sheaf_attachment_read(note, 4, bytes, 2, &error), SHEAF_ERROR_USAGE, "that has 5");
    assert_int_equal(sheaf_attachment_size(things->objects.items[1]), 0);
    assert_ok(sheaf_doc_check_files(doc, &error));
    assert_fails(sheaf_attach_file(doc, NULL, "absent", &error), SHEAF_ERROR_SYSTEM, "absent");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_dictionary_finds_its_keys_after_edits_and_reopening),
        WORKSHOP_TEST(a_dictionary_follows_edits_by_name_even_to_equal_keys),
        WORKSHOP_TEST(an_array_holds_any_objects_and_attachments_keep_their_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
