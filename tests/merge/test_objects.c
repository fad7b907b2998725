/* The rules of a merge, for objects of one shape. */
#include "tests/merge/branches.h"

static void start(uint64_t last)
{
    start_base(last);
    branch();
}

static void delete (sheaf_doc *doc, uint64_t id)
{
    sheaf_error *error = NULL;
    void *object = node(doc, id);
    assert_ok(sheaf_detach(doc, &object, 1, &error));
}

static void set_kids(sheaf_doc *doc, uint64_t id, const char *ids)
{
    set_list(doc, &node(doc, id)->kids, ids);
}

static const char *kids(uint64_t id)
{
    return ids_of(node(merged, id)->kids);
}

TEST(edits_of_different_fields_merge)
{
    start(3);
    node(ours, 2)->a = 1;
    node(theirs, 2)->b = 2;
    node(theirs, 2)->name = "theirs";
    node(ours, 3)->a = node(theirs, 3)->a = 3;
    assert_string_equal(merge(0), "");
    sheaf_doc_close(theirs);
    theirs = NULL;
    assert_true(node(merged, 2)->a == 1 && node(merged, 2)->b == 2 && node(merged, 3)->a == 3);
    assert_string_equal(node(merged, 2)->name, "theirs");
}

TEST(a_field_that_both_change_is_listed_with_its_values)
{
    start(2);
    node(ours, 2)->a = 1;
    node(theirs, 2)->a = 2;
    node(theirs, 2)->b = 5;
    assert_string_equal(merge(0), "value 2 a");
    assert_true(node(merged, 2)->a == 1 && node(merged, 2)->b == 5);
    const sheaf_conflict *conflict = sheaf_conflicts_at(conflicts, 0);
    assert_ptr_equal(conflict->base.object, node(base, 2));
    assert_ptr_equal(conflict->theirs.object, node(theirs, 2));
    assert_int_equal(sheaf_field_offset(conflict->ours.field), offsetof(Node, a));
    assert_false(conflict->theirs_won || conflict->modules_may_help);

    assert_string_equal(merge(SHEAF_MERGE_THEIRS_WIN), "value 2 a");
    assert_true(node(merged, 2)->a == 2 && sheaf_conflicts_at(conflicts, 0)->theirs_won);
}

TEST(lists_of_references_merge_by_id)
{
    static const char *const cases[][3] = {
        {"2 3 4 5 10", "2 3 4 5 20", "2 3 4 5 10 20"},
        {"10 2 3 4 5", "2 3 20 21 4 5", "10 2 3 20 21 4 5"},
        {"2 4 5", "2 3 20 4 5", "2 20 4 5"},
        {"2 4 5", "2 3 5", "2 5"},
        {"5 2 3 4", "2 3 4 5 20", "5 2 3 4 20"},
        {"5 2 3 4", "3 4 5 2", "5 3 4 2"},
        {"5 2 3 4", "2 3 4", "2 3 4"},
        {"5 2 3 4", "2 5 3 4", "5 2 3 4"},
        {"5 4 3 2", "2 3 5", "5 3 2"},
        {"", "2 3 4 5 20", "20"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        start(5);
        set_kids(ours, 1, cases[i][0]);
        set_kids(theirs, 1, cases[i][1]);
        assert_string_equal(merge(0), "");
        assert_string_equal(kids(1), cases[i][2]);
    }
}

TEST(a_long_list_is_reversed_and_added_to)
{
    enum {
        COUNT = 50000
    };
    start(1 + COUNT);
    node_list list = node(theirs, 1)->kids;
    for (size_t i = 0; i < COUNT; i++)
        list.items[i] = node(theirs, 1 + COUNT - i);
    assert_true(SHEAF_APPEND(ours, node(ours, 1)->kids, new_node(ours, 2 + COUNT)));
    merged = sheaf_doc_merge(base, ours, theirs, 0, &conflicts, NULL);
    assert_true(merged && sheaf_conflicts_count(conflicts) == 0);
    list = node(merged, 1)->kids;
    assert_int_equal(list.count, COUNT + 1);
    for (size_t i = 0; i <= COUNT; i++)
        assert_int_equal(sheaf_id(list.items[i]), i < COUNT ? 1 + COUNT - i : 2 + COUNT);
}

TEST(what_both_add_to_a_list_is_listed_once)
{
    start(4);
    set_list(ours, &node(ours, 1)->refs, "2 3");
    set_list(theirs, &node(theirs, 1)->refs, "4 2");
    assert_string_equal(merge(0), "");
    assert_string_equal(ids_of(node(merged, 1)->refs), "2 3 4");
}

TEST(other_lists_are_one_value)
{
    start(4);
    assert_true(SHEAF_APPEND(ours, node(ours, 1)->values, 1) && SHEAF_APPEND(theirs, node(theirs, 1)->values, 2));
    set_list(ours, &node(ours, 1)->slots, "2");
    set_list(theirs, &node(theirs, 1)->slots, "3");
    set_list(ours, &node(ours, 2)->refs, "3 4 3");
    set_list(theirs, &node(theirs, 2)->refs, "4");
    set_list(ours, &node(ours, 3)->refs, "2");
    set_list(theirs, &node(theirs, 3)->refs, "0 4");
    assert_string_equal(merge(0), "value 1 slots; value 1 values; value 2 refs; value 3 refs");
    assert_string_equal(ids_of(node(merged, 2)->refs), "3 4 3");
}

static void set_entry(sheaf_doc *doc, const char *key, uint64_t id)
{
    assert_true(sheaf_dictionary_set(node(doc, 1)->named, key, id ? node(doc, id) : NULL, NULL));
}

TEST(dictionaries_merge_by_key)
{
    start_base(4);
    node(base, 1)->named = sheaf_dictionary_new(base, NULL);
    set_entry(base, "gone", 2);
    set_entry(base, "changed", 2);
    set_entry(base, "contested", 2);
    branch();
    sheaf_dictionary_remove(node(ours, 1)->named, "gone");
    set_entry(ours, "ours", 0);
    set_entry(theirs, "theirs", 3);
    set_entry(theirs, "changed", 4);
    set_entry(ours, "contested", 3);
    sheaf_dictionary_remove(node(theirs, 1)->named, "contested");
    assert_string_equal(merge(0), "value 5 contested");
    const sheaf_dictionary *named = node(merged, 1)->named;
    assert_int_equal(sheaf_dictionary_count(named), 4);
    assert_ptr_equal(sheaf_dictionary_get(named, "changed"), node(merged, 4));
    assert_ptr_equal(sheaf_dictionary_get(named, "contested"), node(merged, 3));
    assert_ptr_equal(sheaf_dictionary_get(named, "theirs"), node(merged, 3));
    merge(SHEAF_MERGE_THEIRS_WIN);
    assert_int_equal(sheaf_dictionary_count(node(merged, 1)->named), 3);
}

TEST(deleting_against_editing_is_a_conflict)
{
    start(4);
    node(ours, 3)->a = 7;
    delete (theirs, 3);
    delete (theirs, 4);
    assert_string_equal(merge(0), "deleted 3");
    assert_string_equal(kids(1), "2 3");
    assert_int_equal(node(merged, 3)->a, 7);
    assert_null(sheaf_conflicts_at(conflicts, 0)->theirs.object);
    assert_string_equal(merge(SHEAF_MERGE_THEIRS_WIN), "deleted 3");
    assert_string_equal(kids(1), "2");
}

TEST(an_edited_object_comes_back_with_its_holders)
{
    start_base(2);
    set_kids(base, 2, "3 4");
    set_kids(base, 3, "5");
    branch();
    node(ours, 5)->a = 7;
    delete (theirs, 2);
    assert_string_equal(merge(0), "referred 2; deleted 5");
    assert_string_equal(text_of(merged), text_of(ours));
}

TEST(deleting_against_referring_is_a_conflict)
{
    start(4);
    node(ours, 2)->link = node(ours, 3);
    node(ours, 2)->peer = node(ours, 4);
    set_kids(ours, 2, "10");
    set_list(ours, &node(ours, 10)->refs, "3 2");
    set_list(ours, &node(ours, 10)->slots, "3 2");
    delete (theirs, 3);
    delete (theirs, 4);
    assert_string_equal(merge(0), "referred 3; referred 4");
    assert_ptr_equal(sheaf_conflicts_at(conflicts, 0)->ours.holder, node(ours, 2));
    assert_string_equal(text_of(merged), text_of(ours));

    assert_string_equal(merge(SHEAF_MERGE_THEIRS_WIN), "value 2 link; value 2 peer; referred 3; referred 4");
    assert_true(!node(merged, 2)->link && !node(merged, 2)->peer);
    assert_string_equal(ids_of(node(merged, 10)->refs), "2");
    assert_string_equal(ids_of(node(merged, 10)->slots), "0 2");
}

TEST(a_weak_reference_goes_with_its_target)
{
    start_base(3);
    node(base, 2)->peer = node(base, 3);
    branch();
    node(ours, 2)->a = 1;
    set_kids(theirs, 1, "2");
    assert_string_equal(merge(0), "");
    assert_true(!node(merged, 2)->peer && !sheaf_doc_find(merged, 3));
}

TEST(an_object_does_not_gain_two_owners)
{
    start(4);
    set_kids(ours, 1, "2 3");
    set_kids(ours, 2, "4");
    set_kids(theirs, 1, "2 3");
    set_kids(theirs, 3, "4 20");
    set_list(theirs, &node(theirs, 3)->refs, "4");
    assert_string_equal(merge(0), "owners 4");
    assert_string_equal(kids(2), "4");
    assert_string_equal(kids(3), "20");
    assert_string_equal(ids_of(node(merged, 3)->refs), "4");
    assert_ptr_equal(sheaf_conflicts_at(conflicts, 0)->theirs.holder, node(theirs, 3));
}

TEST(two_moves_do_not_make_an_island)
{
    start_base(3);
    set_kids(base, 2, "4");
    branch();
    set_kids(ours, 1, "2");
    set_kids(ours, 2, "4 3");
    set_kids(theirs, 1, "3");
    set_kids(theirs, 3, "2");
    assert_string_equal(merge(0), "owners 2; unreachable 2");
    assert_string_equal(text_of(merged), text_of(ours));
}

TEST(two_removals_do_not_delete_what_both_keep)
{
    start_base(2);
    node(base, 1)->link = node(base, 2);
    branch();
    node(ours, 1)->link = NULL;
    set_kids(theirs, 1, "");
    assert_string_equal(merge(0), "unreachable 2");
    assert_string_equal(kids(1), "2");
}

/* Theirs passes each part on to the next holder, and ours has taken the last one. */
TEST(a_long_chain_of_moves_is_undone)
{
    enum {
        HOLDERS = 60
    };
    start_base(1 + HOLDERS);
    for (uint64_t i = 0; i < HOLDERS; i++)
        node(base, 2 + i)->part = new_node(base, 100 + i);
    branch();
    for (uint64_t i = 0; i < HOLDERS; i++)
        node(theirs, 2 + i)->part = node(theirs, 100 + (i + 1) % HOLDERS);
    node(ours, 1)->part = node(ours, 100);
    node(ours, 2)->part = NULL;
    merge(0);
    assert_string_equal(text_of(merged), text_of(ours));
}

/* Like the edges of a path, each odd node has the two even ones beside it in a list that is one value. */
TEST(a_long_chain_of_deletions_is_undone)
{
    start_base(200);
    for (uint64_t id = 3; id < 200; id += 2)
        set_list(base, &node(base, id)->slots, format("%d %d", (int)id - 1, (int)id + 1));
    branch();
    node(ours, 2)->a = 1;
    for (uint64_t id = 2; id <= 200; id += 2)
        delete (theirs, id);
    assert_contains(merge(0), "referred 200");
    assert_contains(sheaf_conflicts_at(conflicts, sheaf_conflicts_count(conflicts) - 1)->reason, "a long chain");
    assert_string_equal(text_of(merged), text_of(ours));
}

TEST(an_old_weak_reference_of_what_comes_back_is_no_conflict)
{
    start_base(5);
    for (uint64_t id = 2; id < 5; id++)
        node(base, id)->peer = node(base, id + 1);
    branch();
    node(ours, 1)->link = node(ours, 2);
    set_kids(theirs, 1, "");
    assert_string_equal(merge(0), "referred 2");
    assert_string_equal(ids_of(node(merged, 1)->kids), "2");
}

TEST(the_root_merges_like_a_field)
{
    start(3);
    Node *root = new_node(theirs, 20);
    root->link = node(theirs, 1);
    sheaf_doc_set_root(theirs, root);
    node(ours, 2)->a = 1;
    assert_string_equal(merge(0), "");
    assert_true(sheaf_id(sheaf_doc_root(merged)) == 20 && node(merged, 2)->a == 1);

    root = new_node(ours, 10);
    root->link = node(ours, 1);
    sheaf_doc_set_root(ours, root);
    assert_string_equal(merge(0), "root");
    assert_int_equal(sheaf_id(sheaf_doc_root(merged)), 10);
}

TEST(unrelated_objects_with_one_id_are_both_kept)
{
    start(2);
    set_kids(ours, 1, "2 3");
    set_kids(theirs, 1, "2 3");
    assert_string_equal(merge(0), "");
    assert_string_equal(kids(1), "2 3");

    node(ours, 3)->a = 1;
    node(theirs, 3)->a = 2;
    node(theirs, 2)->link = node(theirs, 3);
    assert_string_equal(merge(0), "");
    node_list list = node(merged, 1)->kids;
    assert_true(list.count == 3 && list.items[1]->a == 1 && list.items[2]->a == 2);
    assert_ptr_equal(node(merged, 2)->link, list.items[2]);

    /* The other way round they get the same ids. */
    uint64_t id_of_theirs = sheaf_id(list.items[2]);
    sheaf_doc *first = ours;
    ours = theirs;
    theirs = first;
    assert_string_equal(merge(0), "");
    assert_int_equal(node(merged, id_of_theirs)->a, 2);
}

TEST(a_later_edit_under_an_id_that_collided_does_not_reach_the_other_object)
{
    for (int is_ours_edited = 0; is_ours_edited < 2; is_ours_edited++) {
        start(2);
        set_kids(ours, 1, "2 3");
        set_kids(theirs, 1, "2 3");
        node(ours, 3)->a = 1;
        assert_string_equal(merge(0), "");
        save_file(merged, "merged", SHEAF_SAVE_OVERWRITE);
        save_file(is_ours_edited ? ours : theirs, "branch", SHEAF_SAVE_OVERWRITE);
        close_branches();
        base = open_file("branch");
        ours = open_file("merged");
        theirs = open_file("branch");
        node(theirs, 3)->b = 1;
        assert_string_equal(merge(0), "deleted 3");
    }
}

TEST(objects_from_one_source_are_one)
{
    start(2);
    set_kids(ours, 1, "2 5000000000");
    set_kids(theirs, 1, "2 5000000000");
    node(theirs, 5000000000)->a = 1;
    assert_string_equal(merge(0), "value 5000000000 a");
    assert_string_equal(kids(1), "2 5000000000");
}

TEST(documents_without_a_common_past_are_not_mixed)
{
    start(3);
    sheaf_doc_close(base);
    base = NULL;
    assert_string_equal(merge(0), "");
    node(theirs, 3)->a = 1;
    assert_string_equal(merge(0), "root");
    assert_string_equal(text_of(merged), text_of(ours));
    merge(SHEAF_MERGE_THEIRS_WIN);
    assert_string_equal(text_of(merged), text_of(theirs));
}

static sheaf_doc *with_lost_object(sheaf_doc *doc, uint64_t id)
{
    sheaf_array *lost = sheaf_new_with_id(doc, "sheaf_array", SHEAF_LOST_AND_FOUND_ID, NULL);
    assert_true(lost && SHEAF_APPEND(doc, lost->objects, new_node(doc, id)));
    save_file(doc, "lost", SHEAF_SAVE_UNREACHABLE | SHEAF_SAVE_OVERWRITE);
    sheaf_doc_close(doc);
    return open_file("lost");
}

TEST(the_lost_and_found_of_both_is_kept)
{
    start(2);
    theirs = with_lost_object(theirs, 20);
    assert_string_equal(merge(0), "");
    assert_int_equal(sheaf_doc_lost_and_found(merged)->objects.count, 1);
    ours = with_lost_object(ours, 10);
    assert_string_equal(merge(0), "");
    assert_int_equal(sheaf_doc_lost_and_found(merged)->objects.count, 2);
    sheaf_doc_close(base);
    base = NULL;
    assert_string_equal(merge(0), "");
    assert_int_equal(sheaf_doc_lost_and_found(merged)->objects.count, 2);
}

TEST(what_cannot_be_saved_cannot_be_merged)
{
    sheaf_error *error = NULL;
    start(2);
    assert_fails(sheaf_doc_merge(base, ours, theirs, 2, &conflicts, &error), SHEAF_ERROR_USAGE, "SHEAF_MERGE_");
    node(theirs, 2)->link = node(ours, 1);
    assert_fails(sheaf_doc_merge(base, ours, theirs, 0, &conflicts, &error), SHEAF_ERROR_USAGE,
                 "in theirs, Node.link of object 2 points outside");
    sheaf_doc_set_root(ours, NULL);
    assert_fails(sheaf_doc_merge(base, ours, theirs, 0, &conflicts, &error), SHEAF_ERROR_USAGE, "ours has no root");
    assert_null(conflicts);
}

TEST(any_allocation_may_fail)
{
    start_base(6);
    node(base, 1)->named = sheaf_dictionary_new(base, NULL);
    node(base, 1)->file = sheaf_attach_memory(base, "file", "bytes", 5, NULL);
    branch();
    set_kids(ours, 1, "2 3 5 6 10");
    set_kids(ours, 2, "4");
    set_kids(theirs, 1, "2 3 6 10");
    set_kids(theirs, 3, "4");
    node(ours, 5)->name = node(ours, 6)->name = node(ours, 10)->name = "ours";
    node(theirs, 6)->name = "theirs";
    set_entry(ours, "a", 2);
    set_entry(theirs, "b", 3);
    sheaf_preview_set_text(sheaf_doc_preview(theirs, NULL), "title", "theirs", NULL);
    assert_string_equal(merge(0), "owners 4; deleted 5; value 6 name");
    const char *expected = text_of(merged);
    for (long failing = 1;; failing++) {
        sheaf_error *error = NULL;
        sheaf_conflicts *found;
        allocations.calls = 0;
        allocations.fail_at = failing;
        sheaf_doc *result = sheaf_doc_merge(base, ours, theirs, 0, &found, &error);
        bool has_failed = allocations.calls >= failing;
        allocations.fail_at = 0;
        if (result) {
            assert_string_equal(text_of(result), expected);
            assert_int_equal(sheaf_conflicts_count(found), 3);
        } else {
            assert_fails(result, SHEAF_ERROR_MEMORY, "");
        }
        sheaf_conflicts_free(found);
        sheaf_doc_close(result);
        if (!has_failed)
            break;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MERGE_TEST(edits_of_different_fields_merge),
        MERGE_TEST(a_field_that_both_change_is_listed_with_its_values),
        MERGE_TEST(lists_of_references_merge_by_id),
        MERGE_TEST(a_long_list_is_reversed_and_added_to),
        MERGE_TEST(what_both_add_to_a_list_is_listed_once),
        MERGE_TEST(other_lists_are_one_value),
        MERGE_TEST(dictionaries_merge_by_key),
        MERGE_TEST(deleting_against_editing_is_a_conflict),
        MERGE_TEST(an_edited_object_comes_back_with_its_holders),
        MERGE_TEST(deleting_against_referring_is_a_conflict),
        MERGE_TEST(a_weak_reference_goes_with_its_target),
        MERGE_TEST(an_object_does_not_gain_two_owners),
        MERGE_TEST(two_moves_do_not_make_an_island),
        MERGE_TEST(two_removals_do_not_delete_what_both_keep),
        MERGE_TEST(a_long_chain_of_moves_is_undone),
        MERGE_TEST(a_long_chain_of_deletions_is_undone),
        MERGE_TEST(an_old_weak_reference_of_what_comes_back_is_no_conflict),
        MERGE_TEST(the_root_merges_like_a_field),
        MERGE_TEST(unrelated_objects_with_one_id_are_both_kept),
        MERGE_TEST(a_later_edit_under_an_id_that_collided_does_not_reach_the_other_object),
        MERGE_TEST(objects_from_one_source_are_one),
        MERGE_TEST(documents_without_a_common_past_are_not_mixed),
        MERGE_TEST(the_lost_and_found_of_both_is_kept),
        MERGE_TEST(what_cannot_be_saved_cannot_be_merged),
        MERGE_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
