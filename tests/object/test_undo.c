/* Undo states, and deleting. */
#include "tests/object/workshop.h"

static sheaf_state *capture(void *first, void *second)
{
    void *objects[] = {first, second, first};
    sheaf_state *state = sheaf_state_capture(doc, objects, 3, &error);
    assert_ok(state);
    return state;
}

TEST(a_state_is_restored_in_place_any_number_of_times)
{
    Part *part = add_part("Part", "before");
    save();
    sheaf_state *before = capture(part, engine());
    for (int round = 0; round < 2; round++) {
        part->name = "after";
        engine()->parts.items[0] = NULL;
        sheaf_state *after = capture(engine(), part);
        assert_false(sheaf_state_equal(before, after));
        assert_ok(sheaf_state_restore(before, &error));
        assert_ptr_equal(part_at(0), part);
        assert_saves_the_same_bytes();
        part->name = "before";
        assert_true(sheaf_state_equal(before, capture(engine(), part)));
    }
    assert_int_equal(sheaf_doc_count(doc), 2);
    void *stray = &error;
    assert_fails(sheaf_state_capture(doc, &stray, 1, &error), SHEAF_ERROR_USAGE, "objects[0]");
}

TEST(a_state_keeps_alive_what_it_refers_to)
{
    Part *part = add_part("Part", "holder");
    assert_ok(part->watched = sheaf_new(doc, "Part", &error));
    ((Part *)part->watched)->name = sheaf_strdup(doc, "watched");
    sheaf_state *before = capture(part, part);
    *part = (Part){0};
    engine()->parts.count = 0;
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_ok(sheaf_state_restore(before, &error));
    assert_string_equal(((Part *)part->watched)->name, "watched");
    sheaf_state_free(before);
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_int_equal(sheaf_doc_count(doc), 1);
}

TEST(a_state_is_migrated_with_its_object)
{
    install("Springs", SOURCE(typedef struct Spring { Part part; double length; } Spring;
                              SHEAF_CLASS(Spring, .super = "Part"); SHEAF_FIELD(Spring, length);));
    set(add_part("Spring", "spring"), "length", sheaf_int(2));
    save();
    assert_ok(reopen(SHEAF_OPEN_NO_MODULES));
    sheaf_state *before = capture(part_at(0), engine());
    set(part_at(0), "length", sheaf_int(3));
    install("Springs", SOURCE(
        typedef struct Spring { Part part; char *scratch; double length; } Spring;
        static bool init(void *self, sheaf_error **error) { return (((Spring *)self)->scratch = malloc(1)); }
        static void finalize(void *self) { free(((Spring *)self)->scratch); }
        static bool migrate(void *self, const void *old, unsigned version, sheaf_error **error) {
            return (((Spring *)self)->length *= 1000);
        }
        SHEAF_CLASS(Spring, .super = "Part", .version = 2, .init = init, .migrate = migrate, .finalize = finalize);
        SHEAF_FIELD(Spring, length);));
    assert_ok(sheaf_doc_refresh(doc, NULL, NULL, &error));
    assert_true(number(part_at(0), "length") == 3000);
    sheaf_state *after = sheaf_state_recapture(before, &error);
    assert_ok(after && sheaf_state_restore(before, &error));
    assert_true(number(part_at(0), "length") == 2000 && !sheaf_is_placeholder(part_at(0)));
    assert_ok(sheaf_state_restore(after, &error));
    assert_true(number(part_at(0), "length") == 3000);
    assert_int_equal(sheaf_doc_count(doc), 2);
}

static bool note_holder(void *context, void *holder, const sheaf_field *field)
{
    const char **all = context;
    *all = format("%s%s.%s ", *all, sheaf_shape_name(sheaf_shape_of(holder)), sheaf_field_name(field));
    return true;
}

TEST(an_object_is_detached_from_all_who_refer_to_it)
{
    void *doomed = add_part("Part", "doomed");
    Part *other = add_part("Part", "other");
    other->next = other->watched = doomed;
    sheaf_dictionary *names = engine()->extra = sheaf_dictionary_new(doc, &error);
    assert_ok(sheaf_dictionary_set(names, "doomed", doomed, &error));
    assert_ok(sheaf_dictionary_set(names, "other", other, &error));
    const char *holders = "";
    assert_int_equal(sheaf_referrers(doomed, note_holder, &holders), 4);
    assert_string_equal(holders, "Engine.parts Part.next Part.watched sheaf_dictionary.entries ");

    assert_ok(sheaf_detach(doc, &doomed, 1, &error));
    assert_int_equal(sheaf_referrers(doomed, NULL, NULL), 0);
    assert_true(engine()->parts.count == 1 && part_at(0) == other && !other->next && !other->watched);
    assert_true(sheaf_dictionary_count(names) == 1 && sheaf_dictionary_get(names, "other") == other);
    void *root = engine();
    assert_ok(sheaf_detach(doc, &root, 1, &error));
    assert_null(engine());
}

TEST(a_snapshot_is_the_document_as_it_was_and_outlives_it)
{
    add_part("Part", "before");
    engine()->extra = sheaf_attach_memory(doc, "note", "text", 4, &error);
    save();
    sheaf_snapshot *snapshot = sheaf_snapshot_take(doc, 0, &error);
    assert_ok(snapshot);
    part_at(0)->name = "after";
    assert_ok(reopen(0));
    assert_ok(sheaf_snapshot_save(snapshot, "autosave", 0, &error));
    must_run("cmp autosave engine.doc");
    assert_ok(
        sheaf_snapshot_save_with(snapshot, &(sheaf_save_options){.path = "text", .flags = SHEAF_SAVE_TEXT}, &error));
    assert_contains(read_file("text", NULL), "before");
    sheaf_snapshot_free(snapshot);
}

TEST(deleting_many_objects_is_undone_by_one_state)
{
    void *doomed[] = {add_part("Part", "first"), add_part("Part", "second")};
    add_part("Part", "strong")->next = doomed[0];
    add_part("Part", "weak")->watched = doomed[1];
    Part *bystander = add_part("Part", "bystander");
    save();
    sheaf_state *before = sheaf_state_capture_referrers(doc, doomed, 2, &error);
    assert_ok(before && sheaf_detach(doc, doomed, 2, &error) && sheaf_doc_collect(doc, &error));
    assert_int_equal(engine()->parts.count, 3);
    assert_ok(sheaf_state_restore(before, &error));
    assert_saves_the_same_bytes();
    bystander->name = "not captured";
    assert_true(sheaf_state_equal(before, sheaf_state_recapture(before, &error)));
}

TEST(a_state_keeps_alive_the_targets_of_its_weak_references)
{
    void *part = add_part("Part", "holder");
    void *watched = sheaf_new(doc, "Part", &error);
    assert_ok(watched);
    uint64_t id = sheaf_id(watched);
    set(part, "watched", sheaf_ref(watched));
    sheaf_state *before = capture(part, part);
    set(part, "watched", sheaf_ref(NULL));
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_ptr_equal(sheaf_doc_find(doc, id), watched);
    assert_ok(sheaf_state_restore(before, &error));
    assert_ok(sheaf_doc_verify(doc, &error));

    sheaf_state_free(before);
    assert_ok(sheaf_doc_collect(doc, &error));
    assert_null(sheaf_doc_find(doc, id));
    assert_null(reference(part, "watched"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_state_is_restored_in_place_any_number_of_times),
        WORKSHOP_TEST(a_state_keeps_alive_what_it_refers_to),
        WORKSHOP_TEST(a_state_is_migrated_with_its_object),
        WORKSHOP_TEST(an_object_is_detached_from_all_who_refer_to_it),
        WORKSHOP_TEST(a_snapshot_is_the_document_as_it_was_and_outlives_it),
        WORKSHOP_TEST(deleting_many_objects_is_undone_by_one_state),
        WORKSHOP_TEST(a_state_keeps_alive_the_targets_of_its_weak_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
